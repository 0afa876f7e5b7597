"""What every format is read into: named columns of text, with the line of each row."""

import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from exercises.messages import Text
from exercises.tables.errors import TableError, clipped, listed

MISSING_MARKS = frozenset({"", "?"})

EMPTY = Text(
    "table.empty",
    "The table has no rows. It needs a line of column names, then a line per example.",
)
RAGGED = Text(
    "table.ragged",
    "Each row needs one value per column, {expected} in all, but line {line} has {found}: "
    "`{text}`. Write ? for a missing value, and put quotes around a value that holds a separator.",
)
UNKNOWN_NAME = Text("table.unknown-name", "Nothing is named `{name}`. Choose from: {names}.")

_INVISIBLE = dict.fromkeys(map(ord, "\N{ZERO WIDTH SPACE}\N{BOM}\N{SOFT HYPHEN}\N{LRM}\N{RLM}\x1a"))


class Line(NamedTuple):
    number: int
    cells: list[str]


@dataclass(frozen=True)
class Sheet:
    names: Sequence[str]
    columns: Sequence[Sequence[str]]
    line_numbers: Sequence[int]
    # "." where the format prescribes it, "," where the separator suggests it.
    decimal_sign: str | None = None
    # Only ARFF states what its columns hold.
    declared_values: Mapping[str, Sequence[str]] = field(default_factory=dict)
    declared_numeric: Mapping[str, bool] = field(default_factory=dict)


def tidy(text: str) -> str:
    """Remove the differences that nobody can see: stray spaces, and two encodings of one letter."""
    if not text.isascii() or not text.isprintable():
        text = unicodedata.normalize("NFC", text).translate(_INVISIBLE)
    return " ".join(text.split())


def matching_name(wanted: str, names: Sequence[str]) -> str | None:
    """The name that was meant. Letter case counts only where it tells two names apart."""
    wanted = tidy(wanted)
    if wanted in names:
        return wanted
    alike = [name for name in names if tidy(name).casefold() == wanted.casefold()]
    return alike[0] if len(alike) == 1 else None


def find_name(wanted: str, names: Sequence[str]) -> str:
    if (name := matching_name(wanted, names)) is None:
        raise TableError(UNKNOWN_NAME(name=clipped(wanted), names=listed(names)))
    return name


def ragged(line: Line, expected: int) -> TableError:
    text = clipped(" | ".join(line.cells))
    return TableError(RAGGED(line=line.number, expected=expected, found=len(line.cells), text=text))
