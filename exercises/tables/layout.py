"""Finding the table on a page that may also hold a title, notes and empty rows and columns."""

from collections.abc import Iterable, Sequence
from statistics import mean, median_high

from exercises.messages import Text
from exercises.tables.errors import TableError, check_extent, clipped
from exercises.tables.numbers import is_number
from exercises.tables.sheet import (
    EMPTY,
    MISSING_MARKS,
    Line,
    Sheet,
    columns_of,
    likeness,
    ragged,
    tidy,
)

_ROWS_COMPARED = 200
_LONGEST_PREAMBLE = 30

ONE_COLUMN = Text(
    "table.one-column",
    "A table needs at least two columns: an attribute and the class. "
    "In a text file, separate them with commas, semicolons or tabs.",
)
NO_HEADER = Text(
    "table.no-header",
    "Line {line} looks like an example, not like column names: `{text}`. "
    "Start the table with a line that names each column in words.",
)
UNNAMED = Text(
    "table.unnamed-column",
    "Line {line} has `{value}` in column {column}, which has no name in line {header}. "
    "Name the column or delete it.",
)


def find_table(
    lines: Iterable[Line], decimal_sign: str | None, expected: Sequence[str] = ()
) -> Sheet:
    """A line that has all the `expected` names is the header, whatever it looks like."""
    filled = [line for line in map(_tidied, lines) if any(line.cells)]
    check_extent(len(filled), columns=max((line.filled for line in filled), default=0))
    known = _place_of_names(filled, expected) if expected else None
    header, *below = filled[_header_place(filled) if known is None else known :]
    if header.filled > 1:  # Under a single name, every row would pass for a footnote.
        below = _without_footnotes(below)
    rows = [line for line in below if not _is_aside(line, header)]
    if not rows:
        raise TableError(EMPTY())
    if known is None and _looks_like_example(header, rows):
        raise TableError(NO_HEADER(line=header.number, text=clipped(" | ".join(header.cells))))
    named = [place for place, name in enumerate(header.cells) if name]
    _check_rows(header, rows, named)
    return Sheet(
        names=[header.cells[place] for place in named],
        columns=columns_of(rows, named),
        line_numbers=[line.number for line in rows],
        decimal_sign=decimal_sign,
    )


def _tidied(line: Line) -> Line:
    text = "".join(line.cells)
    if text.isascii() and text.isprintable() and " " not in text:  # As most lines are.
        return line
    return Line(line.number, tuple(map(tidy, line.cells)))


def _is_comment(line: Line) -> bool:
    return line.cells[0].startswith(("# ", "```"))


def _place_of_names(lines: Sequence[Line], names: Sequence[str]) -> int | None:
    wanted = set(map(likeness, names))
    for place, line in enumerate(lines[:_LONGEST_PREAMBLE]):
        if wanted <= set(map(likeness, line.cells)):
            return place
    return None


def _header_place(lines: Sequence[Line]) -> int:
    """The header is the first line that is as full as a typical row. A title is shorter."""
    widths = [line.filled for line in lines]
    wide = [place for place, width in enumerate(widths) if width > 1]
    if not wide:
        raise TableError(ONE_COLUMN() if len(lines) > 1 else EMPTY())
    typical = median_high(widths[place] for place in wide)
    full = [place for place in wide if widths[place] >= typical]
    place = full[0]
    # A title can hold any number of commas, and so look like a header.
    for later in full[1:_LONGEST_PREAMBLE]:
        if any(_cells_like_examples(lines, later)):
            break
        if _is_set_apart(lines, place, later):
            place = later
            break
    # A header that lacks a name is short too, and then the first full line is an example.
    like_examples = _cells_like_examples(lines, place)
    return place - 1 if place - 1 in wide and mean(like_examples) > 0.5 else place


def _is_set_apart(lines: Sequence[Line], title: int, start: int) -> bool:
    """Whether comment signs or an empty line divide the lines above `start` from a table."""
    if start + 1 == len(lines):
        return False
    above, first, second = lines[start - 1 : start + 2]
    after_gap = above.number + 1 < first.number == second.number - 1
    return not _is_comment(first) and (after_gap or all(map(_is_comment, lines[title:start])))


def _cells_like_examples(lines: Sequence[Line], place: int) -> list[bool]:
    below = lines[place + 1 : place + 1 + _ROWS_COMPARED]
    others = [line for line in below if line.cells != lines[place].cells]
    return _example_cells(lines[place], others)


def _looks_like_example(header: Line, rows: Sequence[Line]) -> bool:
    """An example may have one word that no other row has, such as a rare class."""
    unlike = _example_cells(header, rows).count(False)
    return unlike == 0 or (unlike == 1 and any(map(is_number, header.cells)))


def _example_cells(line: Line, rows: Sequence[Line]) -> list[bool]:
    """For each filled cell, whether it is a number or comes again further down its column."""
    return [
        cell in MISSING_MARKS
        or is_number(cell)
        or cell in [row.cells[place] for row in rows[:_ROWS_COMPARED] if place < len(row.cells)]
        for place, cell in enumerate(line.cells)
        if cell
    ]


def _without_footnotes(lines: list[Line]) -> list[Line]:
    """Drop lone pieces of text at the end, if an empty line sets them apart from the table."""
    end = len(lines)
    for place in range(len(lines) - 1, 0, -1):
        if lines[place].filled > 1 or any(map(is_number, lines[place].cells)):
            break
        if lines[place].number > lines[place - 1].number + 1:
            end = place
    return lines[:end]


def _is_aside(line: Line, header: Line) -> bool:
    """A comment, or the header again, as when two files have been joined."""
    return line.cells == header.cells or (_is_comment(line) and line.filled == 1)


def _check_rows(header: Line, rows: Sequence[Line], named: Sequence[int]) -> None:
    width = named[-1] + 1
    for line in rows:
        if len(line.cells) < width or any(line.cells[len(header.cells) :]):
            raise ragged(line, expected=width)
    unnamed = [place for place, name in enumerate(header.cells) if not name]
    if unnamed[:1] == [0] and _are_row_numbers([line.cells[0] for line in rows]):
        del unnamed[0]
    for line in rows:
        for place in unnamed:
            if place >= len(line.cells):
                break
            if value := clipped(line.cells[place]):
                raise TableError(
                    UNNAMED(line=line.number, value=value, column=place + 1, header=header.number)
                )


def _are_row_numbers(cells: Sequence[str]) -> bool:
    """pandas and R save their row numbers in a first column that has no name."""
    return all(map(str.isdecimal, cells)) and len(set(cells)) == len(cells)
