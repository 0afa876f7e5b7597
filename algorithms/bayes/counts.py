"""Naive Bayes from counts that somebody has already made."""

import re
from collections.abc import Mapping, Sequence

import numpy as np

from algorithms.bayes.likelihoods import Frequencies
from algorithms.bayes.model import NaiveBayes, checked_alpha
from algorithms.errors import InputError
from algorithms.exact import Number
from algorithms.table import Codes, Column, Table

_TOTAL = "total"
_NEGATED = re.compile(r"not[ _-](.+)", re.IGNORECASE)
_MOST_DIGITS = 15


def from_counts(
    totals: Mapping[str, int], counts: Mapping[str, Mapping[str, Sequence[int]]], alpha: Number = 1
) -> NaiveBayes:
    """`totals` has each class's rows, and `counts[attribute][value]` a count for each class.

    >>> model = from_counts({"a": 3, "b": 1}, {"sky": {"sun": [1, 1], "rain": [2, 0]}}, alpha=0)
    >>> model.posterior(["sun"]).labels
    ('a', 'b')
    """
    smoothing = checked_alpha(alpha)
    rows = {label: _count(total, _TOTAL) for label, total in totals.items()}
    if sum(map(bool, rows.values())) < 2:
        raise InputError("A classifier needs at least two classes that have rows.")
    if not counts:
        raise InputError("A table of counts needs at least one attribute.")
    features = [
        Frequencies(Column(name, False, tuple(values)), _checked(name, values, rows), smoothing)
        for name, values in counts.items()
    ]
    return NaiveBayes(tuple(rows), tuple(rows.values()), tuple(features), smoothing)


def from_count_table(table: Table, alpha: Number = 1) -> NaiveBayes:
    """A row for each class, a column of class names, a column of counts for each value.

    Values are headed `long` and `not_long`, or `colour=red`. A `total` column may check the sums.
    """
    columns = dict(zip(table.names, zip(*table.rows, strict=True), strict=True))
    columns[table.target.name] = tuple(table.target.decode(table.label_codes))
    # The reader takes the last column for the class, but here the names usually come first.
    texts = [column.name for column in table.attributes if not column.numeric]
    classes = [str(label) for label in columns.pop(texts[0] if texts else table.target.name)]
    if len(set(classes)) < len(classes):
        raise InputError("A table of counts needs one row for each class, but one has several.")

    counts: dict[str, dict[str, list[int]]] = {}
    totals = None
    for heading, cells in columns.items():
        numbers = [_count(cell, heading) for cell in cells]
        if heading.casefold() == _TOTAL:
            totals = numbers
        else:
            attribute, value = _attribute_and_value(heading, counts)
            counts.setdefault(attribute, {})[value] = numbers
    if totals is None:
        totals = [*map(sum, zip(*next(iter(counts.values())).values(), strict=True))]
    return from_counts(dict(zip(classes, totals, strict=True)), counts, alpha)


def is_count_table(table: Table) -> bool:
    """Whether the header has a `total`, and values as `from_count_table` reads them."""
    headings = [*table.names, table.target.name]
    has_values = any("=" in heading or _NEGATED.fullmatch(heading) for heading in headings)
    return has_values and _TOTAL in map(str.casefold, headings)


def _attribute_and_value(heading: str, known: Mapping[str, object]) -> tuple[str, str]:
    name, equals, value = map(str.strip, heading.partition("="))
    if not equals:
        negated = _NEGATED.fullmatch(heading)
        name, value = negated[1] if negated else heading, heading
    return next((other for other in known if other.casefold() == name.casefold()), name), value


def _checked(name: str, values: Mapping[str, Sequence[int]], totals: Mapping[str, int]) -> Codes:
    if any(len(counts) != len(totals) for counts in values.values()):
        raise InputError(f"Each value of {name!r} needs a count for each of the classes.")
    rows = [[_count(count, value) for count in counts] for value, counts in values.items()]
    counts = np.array([*rows, [0] * len(totals)], dtype=np.intp)
    for (label, total), found in zip(totals.items(), counts.sum(axis=0).tolist(), strict=True):
        if found != total:
            raise InputError(
                f"An attribute's counts must add up to the class's total, "
                f"but those of {name!r} make {found} for {label!r}, not {total}."
            )
    return counts


def _count(cell: object, heading: str) -> int:
    if not re.fullmatch(rf"[0-9]{{1,{_MOST_DIGITS}}}(\.0*)?", str(cell)):
        found = "an empty cell" if cell is None else repr(str(cell))
        raise InputError(f"A count must be a whole number, 0 or more, but {heading!r} has {found}.")
    return int(str(cell).partition(".")[0])
