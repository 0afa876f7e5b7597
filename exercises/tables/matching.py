"""Reading test rows in the terms of a training table.

A test file is too small a sample to judge by its looks: its postcodes may happen to be all digits,
and its ages all missing. So the training table says what each column is.
"""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from typing import Any

from algorithms.queries import as_table
from algorithms.table import Column, Table
from exercises.messages import Text
from exercises.tables.columns import check_names, read_cells
from exercises.tables.errors import TableError, clipped, listed
from exercises.tables.numbers import readings
from exercises.tables.sheet import Sheet, find_name, likeness, name_finder

ABSENT_COLUMN = Text(
    "table.absent-column",
    "The test rows need every attribute of the training table, but no column is named `{name}`. "
    "Their columns are: {names}.",
)


def build_test_table(sheet: Sheet, training: Table, nominal: Collection[str]) -> Table:
    columns = (*training.attributes, training.target)
    names = [column.name for column in columns]
    as_written = {find_name(name, names) for name in nominal}
    cells = read_cells(
        _with_columns(sheet, names),
        is_numeric={column.name: column.numeric for column in columns},
        as_written=as_written | {column.name for column in columns if _spelling_counts(column)},
    )
    for place, column in enumerate(columns):
        if not column.numeric and column.name not in as_written:
            cells[place] = respelt(cells[place], column.values)
    return as_table(Table.from_columns(names, cells), training.attributes)


def respelt(cells: Sequence[Any], known: Sequence[str]) -> list[Any]:
    """The cells, with each category that is one of the `known` ones in its known spelling.

    A code is the same however its number is written: pandas saves 1 as 1.0 beside a missing value.
    """
    texts, find = set(cells) - {None}, name_finder(known)
    strangers = texts - set(known)
    by_number = _by_number(known) if strangers else {}
    meant = {text: find(text) or by_number.get(_number(text)) for text in strangers}
    spelling = {text: value for text, value in meant.items() if value is not None}
    return [spelling.get(cell, cell) for cell in cells]


def _with_columns(sheet: Sheet, names: Sequence[str]) -> Sheet:
    """The sheet with just these columns, under these names. The last, the class, may be absent."""
    check_names(sheet.names)
    find, wanted = name_finder(sheet.names), set(names)
    # If training tells x from X, then the test file's X cannot stand in for x.
    own = {n: found for n in names if (found := find(n)) and (found == n or found not in wanted)}
    for name in names[:-1]:
        if name not in own:
            raise TableError(ABSENT_COLUMN(name=clipped(name), names=listed(sheet.names)))
    cells = dict(zip(sheet.names, sheet.columns, strict=True))
    declared, blank = sheet.declared_values, [""] * len(sheet.line_numbers)
    return replace(
        sheet,
        names=names,
        columns=[cells[own[name]] if name in own else blank for name in names],
        declared_values={name: declared[own[name]] for name in own if own[name] in declared},
        declared_numeric={},
    )


def _spelling_counts(column: Column) -> bool:
    """Whether training has categories that differ only in letter case, such as Aa and aa."""
    return not column.numeric and len(set(map(likeness, column.values))) < len(column.values)


def _by_number(values: Sequence[str]) -> dict[object, str]:
    numbers = list(map(_number, values))
    rivals = Counter(numbers)
    pairs = zip(numbers, values, strict=True)
    return {number: value for number, value in pairs if number is not None and rivals[number] == 1}


def _number(text: str) -> Decimal | Fraction | None:
    found = readings(text)
    return found[0].value if found else None
