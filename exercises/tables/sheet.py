"""What every format is read into: named columns of text, with the line of each row."""

import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from operator import itemgetter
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
_FULL_WIDTH = {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)}
_PLAIN = _INVISIBLE | _FULL_WIDTH


class Line(NamedTuple):
    number: int
    cells: tuple[str, ...]  # The garbage collector would go over a list again and again.

    @property
    def filled(self) -> int:
        """How many of the cells hold something."""
        return len(self.cells) - self.cells.count("")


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


def columns_of(rows: Sequence[Line], places: Iterable[int]) -> list[list[str]]:
    cells = [row.cells for row in rows]
    return [list(map(itemgetter(place), cells)) for place in places]


def tidy(text: str) -> str:
    """Remove the differences that nobody can see: stray spaces, and two encodings of one letter."""
    if not text.isascii() or not text.isprintable():
        text = unicodedata.normalize("NFC", text).translate(_PLAIN)
    return " ".join(text.split())


def likeness(text: str) -> str:
    """The same for all spellings of one word: hit, Hit, HIT and "hit." with a full stop."""
    return text.casefold().removesuffix(".")


def name_finder(names: Sequence[str]) -> Callable[[str], str | None]:
    """A look-up of the name that was meant. Spelling counts only where it tells two apart."""
    exactly, rivals = set(names), Counter(map(likeness, names))
    alike = {likeness(name): name for name in names if rivals[likeness(name)] == 1}
    return lambda wanted: wanted if wanted in exactly else alike.get(likeness(tidy(wanted)))


def find_name(wanted: str, names: Sequence[str]) -> str:
    if (name := name_finder(names)(wanted)) is None:
        raise TableError(UNKNOWN_NAME(name=clipped(wanted), names=listed(names)))
    return name


def ragged(line: Line, expected: int) -> TableError:
    text = clipped(" | ".join(line.cells))
    return TableError(RAGGED(line=line.number, expected=expected, found=len(line.cells), text=text))
