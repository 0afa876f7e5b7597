"""A new example, typed as one value for each attribute of a table."""

from collections.abc import Sequence

from algorithms.exact import exact
from algorithms.table import Column, Table, Value
from exercises.messages import Text
from exercises.tables.errors import TableError, clipped, listed
from exercises.tables.numbers import MAX_DIGITS, MAX_EXPONENT, readings, unambiguous_spellings
from exercises.tables.sheet import MISSING_MARKS, name_finder, tidy

WRONG_LENGTH = Text(
    "query.wrong-length",
    "The query needs one value per attribute, {expected} in all, but has {found}. "
    "Give them in this order, with spaces between them: {names}.",
)
NOT_A_NUMBER = Text(
    "query.not-a-number",
    "The query needs a number for `{column}`, but has `{value}`. A number may have up to "
    "{digits} digits and an exponent from −{exponent} to {exponent}.",
)
AMBIGUOUS = Text(
    "query.ambiguous-number",
    "The query has `{value}` for `{column}`, which can be read in two ways. "
    "Write `{grouped}` if the comma groups thousands, or `{decimal}` if it starts the decimals.",
)
UNKNOWN_VALUE = Text(
    "query.unknown-value",
    "The query has `{value}` for `{column}`, which no row has. Choose from: {values}.",
)


def read_query(texts: Sequence[str], table: Table) -> tuple[Value, ...]:
    """Read the values by the rules for cells, or raise a `TableError`."""
    columns = table.attributes
    if len(texts) == 1 and len(columns) > 1:
        texts = texts[0].split()  # All the values were put in one pair of quotes.
    if len(texts) != len(columns):
        raise TableError(
            WRONG_LENGTH(expected=len(columns), found=len(texts), names=listed(table.names))
        )
    return tuple(
        _number(tidy(text), column) if column.numeric else _category(tidy(text), column)
        for text, column in zip(texts, columns, strict=True)
    )


def _number(text: str, column: Column) -> Value:
    about = {"value": clipped(text), "column": clipped(column.name)}
    found = readings(text.rstrip(",;"))
    if not found or found[0].value is None:
        raise TableError(NOT_A_NUMBER(**about, digits=MAX_DIGITS, exponent=MAX_EXPONENT))
    if len(found) > 1 and found[0].decimal_sign == ",":
        raise TableError(AMBIGUOUS(**about, **unambiguous_spellings(text)))
    return exact(found[0].value)


def _category(text: str, column: Column) -> Value:
    find = name_finder(column.values)
    value = find(text) or find(text.rstrip(",;"))
    if value is None and text not in MISSING_MARKS:
        about = {"value": clipped(text), "column": clipped(column.name)}
        raise TableError(UNKNOWN_VALUE(**about, values=listed(column.values)))
    return value
