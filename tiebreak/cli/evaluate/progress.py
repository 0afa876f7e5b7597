"""A progress bar on standard error, which appears only if the work turns out to be long."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Timer
from typing import TypeAlias

from algorithms.model import Progress

Stages: TypeAlias = Callable[[str], Progress]
"""Begins a stage of work with this name, and gives the function that reports on it."""

_QUIET_SECONDS = 0.5


@contextmanager
def progress_bar() -> Iterator[Stages]:
    if not sys.stderr.isatty():
        yield lambda name: lambda share: None
        return

    from rich import console, progress  # Slow to import.

    bar = progress.Progress(
        console=console.Console(stderr=True), transient=True, redirect_stdout=False
    )

    def begin(name: str) -> Progress:
        for finished in bar.task_ids:
            bar.remove_task(finished)
        task = bar.add_task(name, total=None)  # It pulses until a share is reported.
        return lambda share: bar.update(task, total=1, completed=share)

    timer = Timer(_QUIET_SECONDS, bar.start)
    timer.start()
    try:
        yield begin
    finally:
        timer.cancel()
        timer.join()
        if bar.live.is_started:
            bar.stop()
