"""Finding the table on a page that may also hold a title, notes and empty rows and columns."""

from collections.abc import Iterable, Sequence
from itertools import islice
from statistics import mean, median_high

from exercises.messages import Text
from exercises.tables.errors import TableError, check_extent, clipped
from exercises.tables.numbers import is_number
from exercises.tables.sheet import (
    EMPTY,
    MISSING_MARKS,
    Cells,
    Line,
    Lines,
    Sheet,
    likeness,
    ragged,
    tidy,
)

_ROWS_COMPARED = 200
_LONGEST_PREAMBLE = 30
_COMMENT_SIGNS = ("# ", "```")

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
    filled = _tidied(lines)
    widths = [len(cells) - cells.count("") for cells in filled.cells]
    check_extent(len(filled), columns=max(widths, default=0))
    known = _place_of_names(filled, expected) if expected else None
    start = _header_place(filled, widths) if known is None else known
    header, below = filled[start], filled.part(start + 1)
    if header.filled > 1:  # Under a single name, every row would pass for a footnote.
        below = _without_footnotes(below)
    rows = _without_asides(below, widths[start + 1 :], header)
    if not rows:
        raise TableError(EMPTY())
    if known is None and _looks_like_example(header, rows):
        raise TableError(NO_HEADER(line=header.number, text=clipped(" | ".join(header.cells))))
    named = [place for place, name in enumerate(header.cells) if name]
    _check_rows(header, rows, named)
    return Sheet(
        names=[header.cells[place] for place in named],
        columns=rows.columns(named),
        line_numbers=rows.numbers,
        decimal_sign=decimal_sign,
    )


def _tidied(lines: Iterable[Line]) -> Lines:
    """Only those that hold something."""
    filled = Lines()
    for number, cells in lines:
        text = "".join(cells)
        is_plain = text.isascii() and text.isprintable() and " " not in text  # As most lines are.
        if any(tidied := cells if is_plain else tuple(map(tidy, cells))):
            filled.add(number, tidied)
    return filled


def _is_comment(line: Line) -> bool:
    return line.cells[0].startswith(_COMMENT_SIGNS)


def _place_of_names(lines: Lines, names: Sequence[str]) -> int | None:
    wanted = set(map(likeness, names))
    for place, line in enumerate(lines.part(0, _LONGEST_PREAMBLE)):
        if wanted <= set(map(likeness, line.cells)):
            return place
    return None


def _header_place(lines: Lines, widths: Sequence[int]) -> int:
    """The header is the first line that is as full as a typical row. A title is shorter."""
    wide = [width for width in widths if width > 1]
    if not wide:
        raise TableError(ONE_COLUMN() if len(lines) > 1 else EMPTY())
    typical = median_high(wide)
    full = (place for place, width in enumerate(widths) if width >= typical)
    place = next(full)
    # A title can hold any number of commas, and so look like a header.
    for later in islice(full, _LONGEST_PREAMBLE - 1):
        if any(_cells_like_examples(lines, later)):
            break
        if _is_set_apart(lines, place, later):
            place = later
            break
    # A header that lacks a name is short too, and then the first full line is an example.
    like_examples = _cells_like_examples(lines, place)
    follows_wide = place > 0 and widths[place - 1] > 1
    return place - 1 if follows_wide and mean(like_examples) > 0.5 else place


def _is_set_apart(lines: Lines, title: int, start: int) -> bool:
    """Whether comment signs or an empty line divide the lines above `start` from a table."""
    if start + 1 == len(lines):
        return False
    above, first, second = lines.part(start - 1, start + 2)
    after_gap = above.number + 1 < first.number == second.number - 1
    after_comments = all(map(_is_comment, lines.part(title, start)))
    return not _is_comment(first) and (after_gap or after_comments)


def _cells_like_examples(lines: Lines, place: int) -> list[bool]:
    below = lines.cells[place + 1 : place + 1 + _ROWS_COMPARED]
    others = [cells for cells in below if cells != lines.cells[place]]
    return _example_cells(lines[place], others)


def _looks_like_example(header: Line, rows: Lines) -> bool:
    """An example may have one word that no other row has, such as a rare class."""
    unlike = _example_cells(header, rows.cells[:_ROWS_COMPARED]).count(False)
    return unlike == 0 or (unlike == 1 and any(map(is_number, header.cells)))


def _example_cells(line: Line, rows: Sequence[Cells]) -> list[bool]:
    """For each filled cell, whether it is a number or comes again further down its column."""
    return [
        cell in MISSING_MARKS
        or is_number(cell)
        or cell in [row[place] for row in rows if place < len(row)]
        for place, cell in enumerate(line.cells)
        if cell
    ]


def _without_footnotes(lines: Lines) -> Lines:
    """Drop lone pieces of text at the end, if an empty line sets them apart from the table."""
    end = len(lines)
    for place in range(len(lines) - 1, 0, -1):
        if lines[place].filled > 1 or any(map(is_number, lines[place].cells)):
            break
        if lines[place].number > lines[place - 1].number + 1:
            end = place
    return lines.part(0, end)


def _without_asides(lines: Lines, widths: Sequence[int], header: Line) -> Lines:
    """Drop comments, and the header where it comes again, as when two files have been joined."""
    names = header.cells
    return lines.where(
        [
            cells != names and (width > 1 or not cells[0].startswith(_COMMENT_SIGNS))
            for cells, width in zip(lines.cells, widths, strict=False)
        ]
    )


def _check_rows(header: Line, rows: Lines, named: Sequence[int]) -> None:
    width = named[-1] + 1
    for line in rows.where([len(cells) != width for cells in rows.cells]):
        if len(line.cells) < width or any(line.cells[len(header.cells) :]):
            raise ragged(line, expected=width)
    unnamed = [place for place, name in enumerate(header.cells) if not name]
    if unnamed[:1] == [0] and _are_row_numbers([cells[0] for cells in rows.cells]):
        del unnamed[0]
    if unnamed:
        _check_empty(header, rows, unnamed)


def _check_empty(header: Line, rows: Lines, unnamed: Sequence[int]) -> None:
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
