"""Telling a line of column names from an example, by how it compares with the rows below."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from exercises.messages import Text
from exercises.tables.errors import TableError, clipped
from exercises.tables.numbers import is_number
from exercises.tables.sheet import MISSING_NUMBERS, Cells, Line

ROWS_COMPARED = 200

NO_HEADER = Text(
    "table.no-header",
    "Line {line} looks like an example, not like column names: `{text}`. "
    "Say whether the table has a header.",
)


class HeaderInDoubt(TableError):
    """Only whoever made the file knows, so each interface has a switch for it."""

    def __init__(self, line: Line) -> None:
        super().__init__(NO_HEADER(line=line.number, text=clipped(" | ".join(line.cells))))


@dataclass(frozen=True)
class Evidence:
    """How many of a line's cells speak for each reading.

    A word above a column in which no word comes twice, such as one of names, speaks for neither.
    """

    for_example: int
    for_header: int
    has_word_above_numbers: bool

    @classmethod
    def of(cls, cells: Cells, below: Sequence[Cells]) -> "Evidence":
        rows = list(islice((row for row in below if row != cells), ROWS_COMPARED))
        for_example = for_header = 0
        has_word_above_numbers = False
        for place, cell in enumerate(cells):
            column = [row[place] for row in rows if place < len(row)]
            known = [text for text in column if text not in MISSING_NUMBERS]
            if cell in MISSING_NUMBERS:
                for_example += bool(cell)
            elif is_number(cell) or cell in known:
                for_example += 1
            elif known and all(map(is_number, known)):
                has_word_above_numbers = True
            elif len(set(known)) < len(known):
                for_header += 1
        return cls(for_example, for_header, has_word_above_numbers)

    @property
    def could_be_example(self) -> bool:
        return self.for_example > 0 and not self.has_word_above_numbers

    @property
    def looks_like_example(self) -> bool:
        return self.could_be_example and self.for_example >= self.for_header
