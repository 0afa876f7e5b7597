"""Keeps the web server and the worker running, and takes them down together."""

import ctypes
import logging
import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

logger = logging.getLogger(__name__)

WATCH_SECONDS = 1
GRACE_SECONDS = 8
PR_SET_PDEATHSIG = 1


@dataclass
class Service:
    """A Python module run as a process group of its own, so that Ctrl-C reaches only us."""

    name: str
    arguments: Sequence[str]
    pass_fds: Sequence[int] = ()
    process: subprocess.Popen[bytes] = field(init=False)

    def start(self) -> None:
        self.process = subprocess.Popen(
            # -P keeps the current folder, which may hold students' files, off the import path.
            [sys.executable, "-P", "-m", *self.arguments],
            stdin=subprocess.DEVNULL,
            pass_fds=self.pass_fds,
            start_new_session=True,
            preexec_fn=_stop_with_parent,
        )

    def kill_group(self) -> None:
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()


def supervise(services: Sequence[Service], on_tick: Callable[[], None]) -> None:
    """Run the services until Ctrl-C, SIGTERM or a closed terminal."""
    stop_requests: list[int] = []
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda number, frame: stop_requests.append(number))
    for service in services:
        service.start()
    try:
        while not stop_requests:
            on_tick()
            _restart_dead(services)
            time.sleep(WATCH_SECONDS)
    finally:
        _stop(services)


def _restart_dead(services: Sequence[Service]) -> None:
    for service in services:
        if (status := service.process.poll()) is not None:
            logger.error("The %s ended with status %d. Starting it again.", service.name, status)
            service.kill_group()
            service.start()


def _stop(services: Sequence[Service]) -> None:
    for service in services:
        service.process.terminate()
    deadline = time.monotonic() + GRACE_SECONDS
    for service in services:
        with suppress(subprocess.TimeoutExpired):
            service.process.wait(max(0, deadline - time.monotonic()))
        service.kill_group()


def _stop_with_parent() -> None:
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGTERM)
