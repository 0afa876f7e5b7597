"""Runs a regrade's jobs on a thread of their own, while the worker goes on serving students.

So not even an endless loop in an old upload holds up a new one, with only one worker process.
"""

import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from functools import cache
from typing import TypeVar

from grading import jobs
from sandbox import Sandbox

T = TypeVar("T")

LOOK_EVERY_SECONDS = 0.03


class Background:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "regrading")
        self._next_look = 0.0

    def run(self, job: Callable[[], T]) -> T:
        """The job must not use the database, as the thread has no connection to look after."""
        self._look()
        running = self._thread.submit(job)
        while not wait([running], LOOK_EVERY_SECONDS).done:
            self._look()
        return running.result()

    def pause(self, seconds: float) -> None:
        self.run(lambda: time.sleep(seconds))

    def _look(self) -> None:
        if time.monotonic() >= self._next_look:
            jobs.serve()
            self._next_look = time.monotonic() + LOOK_EVERY_SECONDS


@cache
def background() -> Background:
    return Background()


@cache
def background_sandbox() -> Sandbox:
    return jobs.new_sandbox()
