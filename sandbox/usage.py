"""Tells computing, sleeping and waiting for a processor apart, by the kernel's own account."""

import os
from dataclasses import dataclass
from pathlib import Path

from sandbox.outcomes import Limit, SandboxFailure

SAMPLE_SECONDS = 0.02

_PF_EXITING = 0x4


@dataclass(frozen=True)
class Usage:
    cpu_seconds: float
    asleep: bool
    exiting: bool

    @classmethod
    def of(cls, pid: int) -> "Usage":
        try:
            fields = Path(f"/proc/{pid}/stat").read_bytes().rpartition(b")")[2].split()
        except OSError as error:
            raise SandboxFailure(f"The confined process cannot be watched: {error}") from error
        state, flags, user_ticks, system_ticks = fields[0], fields[6], fields[11], fields[12]
        return cls(
            cpu_seconds=(int(user_ticks) + int(system_ticks)) / os.sysconf("SC_CLK_TCK"),
            asleep=state == b"S",
            exiting=bool(int(flags) & _PF_EXITING),
        )


class Allowance:
    """Time for computing and sleeping together, of which only a part may be slept."""

    def __init__(self, seconds: float, sleep_seconds: float, cpu_before: float = 0.0) -> None:
        self._seconds = seconds
        self._sleep_seconds = sleep_seconds
        self._cpu_before = cpu_before
        self._slept = 0.0

    def charge(self, usage: Usage) -> Limit | None:
        """Takes one sample, and returns the limit that has been passed, if any."""
        # A late sample counts no more than a punctual one, so a busy machine errs towards mercy.
        self._slept += SAMPLE_SECONDS if usage.asleep else 0.0
        computed = usage.cpu_seconds - self._cpu_before
        if self._slept > self._sleep_seconds:
            return "sleep"
        if computed + self._slept > self._seconds:
            return "cpu" if computed >= self._slept else "sleep"
        return None
