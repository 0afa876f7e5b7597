"""CSV and its relatives, with whichever separator the file uses."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from exercises.messages import Text
from exercises.tables import r_files
from exercises.tables.errors import TableError, check_extent
from exercises.tables.layout import find_table
from exercises.tables.sheet import Hints, Line, Sheet

# The comma comes last, so that it loses a tie: beside semicolons, commas are decimal signs.
SEPARATORS = "\t;|,"

_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t ]*(?=[\r\n])', re.IGNORECASE)
_END = "\uffff"  # Unicode keeps this code free of any character.
_SAMPLE_LINES = 100
_SAMPLE_CHARACTERS = 500_000

OPEN_QUOTE = Text(
    "table.open-quote",
    "A value in line {line} is far too long, or its opening quote is never closed. "
    "Close the quote or remove it.",
)


def delimited_lines(text: str) -> Iterator[Line]:
    return _lines(*_with_separator(text))


def _with_separator(text: str) -> tuple[str, str]:
    if (stated := _SEPARATOR_LINE.match(text)) and stated[1] != '"':
        return text[stated.end() :], stated[1]
    if r_files.is_space_separated(text):
        return text, " "
    return text, max(SEPARATORS, key=lambda separator: _regular_lines(text, separator))


def read_delimited(text: str, hints: Hints) -> Sheet:
    text, separator = _with_separator(text)
    check_extent(text.count(separator) + max(text.count("\n"), text.count("\r")))
    lines = _lines(r_files.as_plain_csv(text, separator), separator)
    return find_table(lines, "," if separator == ";" else None, hints)


def _regular_lines(text: str, separator: str) -> int:
    """How many of the first lines this separator cuts into the same number of cells."""
    widths: Counter[int] = Counter()
    lines = (line for line in _lines(text[:_SAMPLE_CHARACTERS].strip(), separator) if line.cells)
    with suppress(TableError):  # Quotes can look unclosed under the wrong separator.
        for line in islice(lines, _SAMPLE_LINES):
            widths[len(line.cells)] += 1
    return max((count for width, count in widths.items() if width > 1), default=0)


def _lines(text: str, separator: str) -> Iterator[Line]:
    # A quote that is never closed swallows the rest of the file, and so this last line too.
    source = io.StringIO(f"{text}\n{_END}", newline="")
    reader = csv.reader(source, delimiter=separator, skipinitialspace=True)
    number = 1
    with suppress(csv.Error):
        for cells in reader:
            if cells == [_END]:
                return
            if cells and cells[-1].endswith(_END):
                break
            yield Line(number, tuple(cells))
            number = reader.line_num + 1
    raise TableError(OPEN_QUOTE(line=number))
