"""A roster file as pages of text cells, before anything is known of their meaning."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from typing import Any

from exercises.decoding import decode
from exercises.messages import Text
from exercises.tables.delimited import delimited_lines
from exercises.tables.errors import MEGABYTE, TableError
from exercises.tables.sheet import Line, tidy
from exercises.tables.unpacking import NOT_XLSX, measured_copy
from exercises.tables.workbook import is_zip

MAX_BYTES = 1_500_000
MAX_PEOPLE = 5_000
# With room for titles, headings, staff and those who have withdrawn.
MAX_LINES = 2 * MAX_PEOPLE
# A gradebook goes on for many more, but it says who is who in its first few.
COLUMNS_READ = 60

TOO_LARGE = Text(
    "roster.too-large",
    "A roster can have at most {rows} people and 1.5 MB. Import the file in parts.",
)
NOT_TEXT = Text(
    "roster.not-text", "This file is neither text nor an xlsx workbook. Save it as CSV or xlsx."
)

_CONTENT_TYPES = "[Content_Types].xml"


def read_pages(content: bytes, encoding: str | None) -> tuple[dict[str, list[Line]], str]:
    """The filled lines of each visible sheet by its name, and the code page if one was needed.

    A text file is one nameless sheet.
    """
    if len(content) > MAX_BYTES:
        raise TableError(TOO_LARGE(rows=MAX_PEOPLE))
    if is_zip(content):
        return _workbook_pages(content), ""
    text, code_page = decode(content, encoding)
    if "\0" in text:
        raise TableError(NOT_TEXT())
    return {"": _filled(delimited_lines(text))}, code_page


def _workbook_pages(content: bytes) -> dict[str, list[Line]]:
    """openpyxl knows each cell's format, which is where a spreadsheet keeps leading zeros."""
    from openpyxl import load_workbook

    copy = measured_copy(content)
    try:
        with (
            zipfile.ZipFile(io.BytesIO(content)) as source,
            source.open(_CONTENT_TYPES) as types,
            zipfile.ZipFile(copy, "a") as target,
        ):
            target.writestr(_CONTENT_TYPES, types.read(MEGABYTE))
        with warnings.catch_warnings(action="ignore"):  # They are about styles and extensions.
            book = load_workbook(copy, read_only=True, data_only=True, keep_links=False)
            visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            return {sheet.title: _filled(_sheet_lines(sheet)) for sheet in visible}
    except TableError:
        raise
    except Exception as error:  # openpyxl has no error of its own for a damaged file.
        raise TableError(NOT_XLSX()) from error


def _sheet_lines(sheet: Any) -> Iterator[Line]:
    sheet.reset_dimensions()  # Some systems state a wrong size.
    for number, row in enumerate(sheet.iter_rows(), start=1):
        if row:
            yield Line(number, tuple(map(_shown, row[:COLUMNS_READ])))


def _shown(cell: Any) -> str:
    value = cell.value
    if isinstance(value, int | float) and not isinstance(value, bool) and value % 1 == 0:
        padded = re.fullmatch("0{1,64}", cell.number_format)
        return str(int(value)).zfill(len(padded[0]) if padded else 0)
    return "" if value is None else str(value)


def _filled(lines: Iterable[Line]) -> list[Line]:
    filled = []
    for number, cells in lines:
        if any(tidied := tuple(map(_plain, cells[:COLUMNS_READ]))):
            filled.append(Line(number, tidied))
        if len(filled) > MAX_LINES:
            raise TableError(TOO_LARGE(rows=MAX_PEOPLE))
    return filled


def _plain(cell: str) -> str:
    """Exports write ="007" or '007 to stop a spreadsheet from dropping the zeros."""
    return re.sub(r"""^="(.*)"$|^'(\d+)$""", r"\1\2", tidy(cell))
