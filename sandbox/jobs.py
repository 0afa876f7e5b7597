"""What goes into the sandbox."""

import marshal
from collections.abc import Iterable, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Limits:
    """What one run may use. Time spent waiting for a busy processor counts towards none of it."""

    cpu_seconds: float = 3.0  # For all the calls of a run together.
    sleep_seconds: float = 1.0  # Likewise.
    load_seconds: float = 1.0  # For the file's top-level statements, computing or sleeping.
    memory_bytes: int = 512 * 2**20  # On top of the interpreter and numpy.
    answer_bytes: int = 2**20  # For one answer, as JSON.
    output_bytes: int = 8 * 2**20  # For all the replies of a run.
    print_characters: int = 4000  # For loading, and for each call. The excess is dropped.


@dataclass(frozen=True)
class Program:
    """A file as it was uploaded. It is decoded and parsed only inside the confinement."""

    filename: str
    content: bytes


@dataclass(frozen=True)
class Calls:
    """Argument lists, encoded once so that many runs can share them."""

    encoded: tuple[bytes, ...]

    @classmethod
    def of(cls, calls: Iterable[Sequence[object]]) -> "Calls":
        """Arguments are built of None, bool, int, float, str, bytes, list, tuple, set and dict."""
        # Version 2 writes no back-references, so rows that are one object here arrive as separate
        # ones, and equal arguments have equal bytes.
        return cls(tuple(marshal.dumps(tuple(arguments), 2) for arguments in calls))

    def __len__(self) -> int:
        return len(self.encoded)
