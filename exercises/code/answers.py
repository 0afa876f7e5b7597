"""Comparing an answer with the expected one as a teacher would: by what it says, not by its type.

The expected answer decides what counts. A list has an order, a set has none, and a dictionary,
series or frame has labels.
"""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any, TypeAlias

from exercises.code.tolerance import Tolerance, place_within
from sandbox import Array, DataFrame, Series, Value

Pairs: TypeAlias = list[tuple[Value, Value]]

USUAL = Tolerance()
_OF_LABELS = Tolerance(relative=1e-6, scales={"": 1e-6})  # Enough for float32.


def is_number(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def close(answer: Value, expected: Value, tolerance: Tolerance = USUAL, place: str = "") -> bool:
    """Whether the two agree in shape, labels and words, and in numbers up to the tolerance."""
    match expected:
        case str() | bool() | None:
            return type(answer) is type(expected) and bool(answer == expected)
        case int() | float():
            margin = tolerance.margin(expected, place)
            # Written this way so that NaN fails, and so that a huge integer is never made a float.
            if type(answer) is int and type(expected) is int:
                return abs(answer - expected) <= margin
            return is_number(answer) and bool(expected - margin <= answer <= expected + margin)
        case set() | frozenset():
            items = answer if isinstance(answer, set | frozenset) else _items(answer)
            return items is not None and _pair_off(
                sorted(items, key=_rank),
                sorted(expected, key=_rank),
                lambda got, wanted: close(got, wanted, tolerance, place),
            )
        case dict() | Series() | DataFrame():
            readings = [answer, *_renumbered(answer, expected)]
            return any(_close_by_label(each, expected, tolerance, place) for each in readings)
    items, wanted = _items(answer), _items(expected) or ()
    if items is None or len(items) != len(wanted):
        return False
    is_record = isinstance(expected, tuple) and tolerance.scales
    return all(
        close(got, item, tolerance, place_within(place, at) if is_record else place)
        for at, (got, item) in enumerate(zip(items, wanted, strict=True))
    )


def close_to_any(answer: Value, admissible: Sequence[Value], tolerance: Tolerance = USUAL) -> bool:
    if isinstance(answer, str):  # The commonest kind of answer needs no tolerance.
        return answer in admissible
    return any(close(answer, expected, tolerance) for expected in admissible)


def _items(value: Value) -> Sequence[Value] | None:
    """What a value holds, in its order. None if it has no order."""
    match value:
        case list() | tuple():
            return value
        case Array() | Series():
            return value.items
        case DataFrame():
            return value.rows
    return None


def _labelled(value: Value) -> Pairs | None:
    """What a value holds under each label. A frame holds its columns, as it does in pandas."""
    match value:
        case dict():
            return list(value.items())
        case Series(index, items):
            return list(zip(index.labels, items, strict=True))
        case DataFrame(index, columns, by_column):
            return list(zip(columns.labels, (Series(index, c) for c in by_column), strict=True))
    return None


def _close_by_label(answer: Value, expected: Value, tolerance: Tolerance, place: str) -> bool:
    got, wanted = _labelled(answer), _labelled(expected) or []
    if got is None:
        if isinstance(expected, dict) or not _has_only_positions(expected):
            return False
        if isinstance(expected, Series):
            return close(answer, expected.items, tolerance, place)
        return close(answer, list(map(tuple, expected.rows)), tolerance, place)
    is_series = isinstance(expected, Series)

    def alike(one: tuple[Value, Value], other: tuple[Value, Value]) -> bool:
        within = place if is_series or not tolerance.scales else place_within(place, other[0])
        return _same_label(one[0], other[0]) and close(one[1], other[1], tolerance, within)

    if is_series and tolerance.ordered:
        return len(got) == len(wanted) and all(map(alike, got, wanted))
    return _pair_off(sorted(got, key=_rank), sorted(wanted, key=_rank), alike)


def _renumbered(answer: Value, expected: Value) -> list[DataFrame]:
    """A frame may have reset the row numbers that a filter or a sort left in the expected one."""
    if not (isinstance(answer, DataFrame) and isinstance(expected, DataFrame)):
        return []
    index = expected.index
    are_row_numbers = index.names == [None] and all(type(label) is int for label in index.labels)
    was_reset = answer.index.is_default and len(answer.index.labels) == len(index.labels)
    return [replace(answer, index=index)] if are_row_numbers and was_reset else []


def _has_only_positions(table: Series | DataFrame) -> bool:
    return table.index.is_default and (isinstance(table, Series) or table.columns.is_default)


def _same_label(label: Value, expected: Value) -> bool:
    if type(expected) is int:
        return is_number(label) and bool(label == expected)
    if isinstance(expected, tuple):
        alike = isinstance(label, tuple) and len(label) == len(expected)
        return alike and all(map(_same_label, label, expected))
    return close(label, expected, _OF_LABELS)


def _pair_off(got: Iterable[Any], wanted: list[Any], alike: Callable[[Any, Any], bool]) -> bool:
    """Whether each has a partner of its own. Sorted alike, they find it at the front."""
    left = deque(got)
    if len(left) != len(wanted):
        return False
    for item in wanted:
        partner = next((at for at, other in enumerate(left) if alike(other, item)), None)
        if partner is None:
            return False
        del left[partner]
    return True


def _rank(value: Value) -> tuple[Any, ...]:
    """Orders values of any types, with 1 beside 1.0."""
    if is_number(value):
        return 0, value
    if isinstance(value, str):
        return 1, value
    return (2, [_rank(item) for item in value]) if isinstance(value, list | tuple) else (3,)
