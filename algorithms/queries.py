"""Rows to classify, brought into the terms of the table that a model has learnt from."""

from collections.abc import Sequence
from operator import is_

import numpy as np

from algorithms.errors import InputError
from algorithms.model import Queries
from algorithms.table import MISSING, Cell, Codes, Column, Table, columns_of, encode

_NO_CLASS = Column("", numeric=False, written=())


def as_table(queries: Queries, attributes: tuple[Column, ...]) -> Table:
    """The queries as a table with these attributes, in this order.

    A table's columns are matched by name, and plain rows by place. A nominal column keeps the
    training codes, and values that training never saw take the codes after them. A numeric column
    lists the queries' own numbers, so compare its values with the training table's, not its codes.
    """
    if not isinstance(queries, Table):
        found = _from_plain_rows(queries, attributes)
        target, label_codes = _NO_CLASS, np.full(len(queries), MISSING, dtype=np.intp)
    elif _same_columns(queries.attributes, attributes):
        return queries
    else:
        found = _by_name(queries, attributes)
        target, label_codes = queries.target, queries.label_codes
    recoded = [recode(*pair, known) for pair, known in zip(found, attributes, strict=True)]
    origins = queries.origins if isinstance(queries, Table) else None
    return Table.from_codes(recoded, target, label_codes, origins)


def recode(column: Column, codes: Codes, known: Column) -> tuple[Column, Codes]:
    """The same cells in the terms of a training column."""
    if column is known or not column.written:
        return known, codes
    # A training column without a single value is of no kind, and every value is new to it.
    if known.written and column.numeric != known.numeric:
        wanted = "numbers" if known.numeric else "text"
        raise InputError(
            f"A query needs {wanted} for {known.name!r}, as in training, "
            f"but one has {column.written[0]!r}."
        )
    if known.numeric:
        return (column, codes) if column.numeric else (known, np.full_like(codes, MISSING))
    code_of = {value: code for code, value in enumerate(known.written)}
    new_codes = [code_of.setdefault(value, len(code_of)) for value in column.written]
    if len(code_of) > len(known.written):
        known = Column(known.name, numeric=False, written=tuple(code_of))
    return known, np.array([*new_codes, MISSING], dtype=np.intp)[codes]


def _same_columns(these: Sequence[Column], those: Sequence[Column]) -> bool:
    return these is those or (len(these) == len(those) and all(map(is_, these, those)))


def _by_name(table: Table, attributes: Sequence[Column]) -> list[tuple[Column, Codes]]:
    found = dict(zip(table.names, zip(table.attributes, table.codes.T, strict=True), strict=True))
    for column in attributes:
        if column.name not in found:
            raise InputError(
                f"The queries need every training attribute, but none is named {column.name!r}."
            )
    return [found[column.name] for column in attributes]


def _from_plain_rows(
    rows: Sequence[Sequence[Cell]], attributes: Sequence[Column]
) -> list[tuple[Column, Codes]]:
    for number, row in enumerate(rows, start=1):
        if isinstance(row, str) or not hasattr(row, "__len__"):
            raise InputError(f"Each query must be a row of values, but query {number} is {row!r}.")
        if len(row) != len(attributes):
            raise InputError(
                f"Each query needs {len(attributes)} values, but query {number} has {len(row)}."
            )
    columns = columns_of(rows, len(attributes))
    return [encode(known.name, cells) for known, cells in zip(attributes, columns, strict=True)]
