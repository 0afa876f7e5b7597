"""What a table's owner should be told about a file that could be read."""

import re
from collections.abc import Iterator

import numpy as np

from algorithms.table import Codes, Column, Table
from exercises.decoding import NOT_UNICODE
from exercises.messages import Message, Text
from exercises.tables.errors import clipped, listed
from exercises.tables.sheet import Sheet

# Among fewer rows, any column may happen to have no value twice.
_FEWEST_ROWS = 5
# Real lists of ids and names have a few twice.
_SHARE_DISTINCT = 0.9
_NAME_OF_ID = re.compile(r"(?i:(.*[\W_])?(id|index|no|nr|lp)\.?)|.*[a-z]I[dD]")

PASSED_OVER = Text(
    "table.passed-over",
    "These columns only label the rows, or are marked as no attributes, and are passed over: "
    "{names}.",
)
IDENTIFIES_ROWS = Text(
    "table.identifies-rows",
    "These columns seem to identify the rows, and not to describe them: {names}. "
    "A model can learn them by heart and look better than it is, so leave them out.",
)
NA_AS_WORD = Text(
    "table.na-as-word",
    "`NA` is read as a category in column `{column}`. If it means a missing value, write ? there.",
)


def remarks_on(sheet: Sheet, table: Table) -> Iterator[Message]:
    if sheet.code_page:
        yield NOT_UNICODE(encoding=sheet.code_page)
    if sheet.passed_over:
        yield PASSED_OVER(names=listed(sheet.passed_over))
    if names := identifying_columns(table):
        yield IDENTIFIES_ROWS(names=listed(names))
    for column in (*table.attributes, table.target):
        is_declared = column.name in sheet.declared_values
        if not (column.numeric or is_declared) and "NA" in column.values:
            yield NA_AS_WORD(column=clipped(column.name))
            break


def identifying_columns(table: Table) -> list[str]:
    if len(table) < _FEWEST_ROWS:
        return []
    columns = zip(table.attributes, table.codes.T, strict=True)
    return [column.name for column, codes in columns if _identifies(column, codes)]


def _identifies(column: Column, codes: Codes) -> bool:
    """Measurements seldom repeat either, so numbers must count the rows or be called an id."""
    if len(column.written) < _SHARE_DISTINCT * len(codes):
        return False
    if not column.numeric or _NAME_OF_ID.fullmatch(column.name):
        return True
    numbers = column.floats[:-1]
    return (
        len(numbers) == len(codes) and numbers[0] % 1 == 0 and bool(np.all(np.diff(numbers) == 1))
    )
