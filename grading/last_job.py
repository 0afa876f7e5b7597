"""Each worker process notes its job in memory that outlives it, for the one that replaces it.

So a job that kills its process is known at once, with no wait for its claim to run out. If the
whole worker is killed the notes go with it, and rightly: that says nothing about any one job.
"""

import mmap
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import astuple, dataclass

MOST_PROCESSES = 4096

_NOTE = struct.Struct("qqq")
_notes = mmap.mmap(-1, MOST_PROCESSES * _NOTE.size)  # Shared with each process forked from here.
_was_taken = mmap.mmap(-1, MOST_PROCESSES)
_place = 0


@dataclass(frozen=True)
class Job:
    """Zero stands for none."""

    submission_id: int = 0
    claims: int = 0
    run_id: int = 0


@contextmanager
def inherited(process_index: int) -> Iterator[Job | None]:
    """Take this place in the pool. Gives what its last holder died doing, if it had one."""
    global _place
    _place = process_index * _NOTE.size
    job = Job(*_NOTE.unpack_from(_notes, _place)) if _was_taken[process_index] else None
    _was_taken[process_index] = True
    with noted(job or Job()):
        yield job


def all_idle() -> bool:
    return not any(_notes[:])


@contextmanager
def noted(job: Job) -> Iterator[None]:
    _note(job)
    try:
        yield
    finally:
        _note(Job())


def _note(job: Job) -> None:
    _NOTE.pack_into(_notes, _place, *astuple(job))
