"""Finding the table on a page that may also hold a title, notes and empty rows and columns."""

import re
from collections.abc import Iterable, Sequence
from itertools import islice
from statistics import mean, median_high

from exercises.messages import Text
from exercises.tables import orange
from exercises.tables.errors import TableError, check_extent, clipped
from exercises.tables.header import ROWS_COMPARED, Evidence, HeaderInDoubt
from exercises.tables.numbers import is_number
from exercises.tables.row_labels import filler_places, label_places
from exercises.tables.sheet import (
    EMPTY,
    MISSING_MARKS,
    Cells,
    Hints,
    Line,
    Lines,
    Sheet,
    likeness,
    ragged,
    tidy,
)

_LONGEST_PREAMBLE = 30
_COMMENT_SIGNS = ("# ", "```")
_RULE = re.compile(r"[-=+:]*(---|===)[-=+:]*")
_MARKDOWN_RULE = re.compile(r":?-+:?")

ONE_COLUMN = Text(
    "table.one-column",
    "A table needs at least two columns: an attribute and the class. "
    "In a text file, separate them with commas, semicolons or tabs.",
)
UNNAMED = Text(
    "table.unnamed-column",
    "Line {line} has `{value}` in column {column}, which has no name in line {header}. "
    "Name the column or delete it.",
)


def find_table(lines: Iterable[Line], decimal_sign: str | None, hints: Hints) -> Sheet:
    filled = _tidied(lines)
    widths = [len(cells) - cells.count("") for cells in filled.cells]
    check_extent(len(filled), columns=max(widths, default=0))
    if in_orange := orange.declarations_in(filled):
        first, declarations, rows = in_orange
        header = Line(first.number, tuple(declared.name for declared in declarations))
        rows.cells[:] = [cells + ("",) * (len(header.cells) - len(cells)) for cells in rows.cells]
        return orange.as_declared(_sheet(header, rows, decimal_sign), declarations)
    if (start := _place_of_names(filled, hints.names)) is not None:
        return _sheet(*_headed(filled.part(start), is_sure=True), decimal_sign)
    if hints.has_header is False:
        return _sheet(*_unheaded(filled, widths), decimal_sign)
    if (start := _place_above_rule(filled)) is not None:
        return _sheet(*_headed(filled.part(start), is_sure=True), decimal_sign)
    start = _header_place(filled, widths)
    return _sheet(*_headed(filled.part(start), is_sure=bool(hints.has_header)), decimal_sign)


def _headed(lines: Lines, is_sure: bool) -> tuple[Line, Lines]:
    header, below = lines[0], lines.part(1)
    if below and _is_markdown_rule(below.cells[0]):
        below = below.part(1)
    if header.filled > 1:  # Under a single name, every row would pass for a footnote.
        below = _without_footnotes(below)
    rows = _without_asides(below)
    evidence = Evidence.of(header.cells, rows.cells)
    comes_again = header.cells in rows.cells
    is_in_doubt = evidence.looks_like_example or (evidence.could_be_example and comes_again)
    if rows and is_in_doubt and not is_sure:
        raise HeaderInDoubt(header)
    if comes_again and not evidence.could_be_example:  # Two files have been joined.
        rows = rows.where([cells != header.cells for cells in rows.cells])
    return header, rows


def _unheaded(lines: Lines, widths: Sequence[int]) -> tuple[Line, Lines]:
    """The columns are named x1, x2 and so on. The first examples may lack values."""
    start = _header_place(lines, widths)
    while start and widths[start - 1] > 1 and _looks_like_row(lines, start - 1):
        start -= 1
    rows = _without_asides(_without_footnotes(lines.part(start)))
    width = median_high(map(len, rows.cells))
    used = {place for cells in rows.cells for place, cell in enumerate(cells[:width]) if cell}
    names = {place: f"x{number}" for number, place in enumerate(sorted(used), start=1)}
    return Line(rows.numbers[0], tuple(names.get(place, "") for place in range(width))), rows


def _sheet(header: Line, rows: Lines, decimal_sign: str | None) -> Sheet:
    if not rows:
        raise TableError(EMPTY())
    labels = label_places(header.cells, rows.cells)
    dropped = {*labels, *filler_places(header.cells, rows.cells)}
    _check_rows(header, rows, dropped)
    named = [place for place, name in enumerate(header.cells) if name and place not in dropped]
    return Sheet(
        names=[header.cells[place] for place in named],
        columns=rows.columns(named),
        line_numbers=rows.numbers,
        decimal_sign=decimal_sign,
        passed_over=[header.cells[place] for place in labels if header.cells[place]],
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
        if wanted and wanted <= set(map(likeness, line.cells)):
            return place
    return None


def _place_above_rule(lines: Lines) -> int | None:
    """Markdown underlines the header, and no other line of the table."""
    for place, line in enumerate(lines.part(0, min(_LONGEST_PREAMBLE, len(lines) - 1))):
        if line.filled > 1:
            return place if _is_markdown_rule(lines.cells[place + 1]) else None
    return None


def _is_markdown_rule(cells: Cells) -> bool:
    """Single dashes could be values, unless bars frame the line."""
    rules = list(filter(None, cells))
    is_marked = cells[0] == cells[-1] == "" or set(rules) != {"-"}
    return len(rules) > 1 and is_marked and all(map(_MARKDOWN_RULE.fullmatch, rules))


def _header_place(lines: Lines, widths: Sequence[int]) -> int:
    """The header is the first line that is as full as a typical row. A title is shorter."""
    wide = [width for width in widths if width > 1]
    if not wide:
        raise TableError(ONE_COLUMN() if len(lines) > 1 else EMPTY())
    typical = median_high(wide)
    full = (place for place, width in enumerate(widths) if width >= typical)
    place = next(full)
    for above in range(min(place, _LONGEST_PREAMBLE)):
        if widths[above] > 1 and _lacks_only_labels(lines, above, typical):
            return above
    # A title can hold any number of commas, and so look like a header.
    for later in islice(full, _LONGEST_PREAMBLE - 1):
        if any(_cells_like_examples(lines, later)):
            break
        if _is_set_apart(lines, place, later):
            place = later
            break
    # A header that lacks a name is short too, and then the first full line is an example.
    follows_wide = place > 0 and widths[place - 1] > 1
    return place - 1 if follows_wide and _looks_like_row(lines, place) else place


def _lacks_only_labels(lines: Lines, place: int, width: int) -> bool:
    """Whether the line names all of `width` columns, apart from those of row labels."""
    names = lines.cells[place]
    labels = label_places(names, lines.cells[place + 1 : place + ROWS_COMPARED])
    return lines[place].filled + sum(not names[label] for label in labels) >= width


def _is_set_apart(lines: Lines, title: int, start: int) -> bool:
    """Whether comment signs or an empty line divide the lines above `start` from a table."""
    if start + 1 == len(lines):
        return False
    above, first, second = lines.part(start - 1, start + 2)
    after_gap = above.number + 1 < first.number == second.number - 1
    after_comments = all(map(_is_comment, lines.part(title, start)))
    return not _is_comment(first) and (after_gap or after_comments)


def _looks_like_row(lines: Lines, place: int) -> bool:
    return bool(mean(_cells_like_examples(lines, place)) > 0.5)


def _cells_like_examples(lines: Lines, place: int) -> list[bool]:
    """For each filled cell, whether it is a number or comes again further down its column."""
    below = lines.cells[place + 1 : place + 1 + ROWS_COMPARED]
    rows = [cells for cells in below if cells != lines.cells[place]]
    return [
        cell in MISSING_MARKS
        or is_number(cell)
        or cell in [row[column] for row in rows if column < len(row)]
        for column, cell in enumerate(lines.cells[place])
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


def _without_asides(lines: Lines) -> Lines:
    """Drop comments, and lines drawn across the table."""
    signs = ("#", "`", "-", "=", "+", ":")
    return lines.where(
        [(cells[0] and cells[0][0] not in signs) or not _is_aside(cells) for cells in lines.cells]
    )


def _is_aside(cells: Cells) -> bool:
    filled = list(filter(None, cells))
    is_comment = len(filled) == 1 and cells[0].startswith(_COMMENT_SIGNS)
    return is_comment or all(map(_RULE.fullmatch, filled))


def _check_rows(header: Line, rows: Lines, dropped: set[int]) -> None:
    width = max(place for place, name in enumerate(header.cells) if name) + 1
    for line in rows.where([len(cells) != width for cells in rows.cells]):
        if len(line.cells) < width or any(line.cells[len(header.cells) :]):
            raise ragged(line, expected=width)
    if unnamed := [p for p, name in enumerate(header.cells) if not (name or p in dropped)]:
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
