"""Writes a comparison as a test that a student can paste below their function."""

from collections.abc import Sequence

from exercises.code.answers import USUAL, is_number
from exercises.code.tolerance import Tolerance, floats_in
from sandbox import Array, Series, Value


def assertion(expected: Sequence[Value], tolerance: Tolerance = USUAL) -> str:
    """Python that fails unless `answer` is one of the expected ones.

    Empty where a few lines could not compare as the marking does.
    """
    is_exact = tolerance.absolute is None and tolerance.relative is None
    if is_exact and all(isinstance(each, str | int) for each in expected):
        among = f"in {list(expected)!r}" if expected[1:] else f"== {expected[0]!r}"
        return f"assert answer {among}"
    wanted = expected[0].items if isinstance(expected[0], Array) else expected[0]
    if isinstance(wanted, Series):
        wanted = dict(zip(wanted.index.labels, wanted.items, strict=True))
        if tolerance.ordered or len(wanted) < len(expected[0].items):
            return ""
    if not isinstance(wanted, float | int | list | tuple | set | dict):
        return ""
    items: Value = list(wanted.values()) if isinstance(wanted, dict) else wanted
    if is_exact and not is_number(items) and all(isinstance(item, str | int) for item in items):
        return f"assert {type(wanted).__name__}(answer) == {wanted!r}"
    if not _is_numeric(items):
        return ""
    got = f"[answer[key] for key in {list(wanted)!r}]" if isinstance(wanted, dict) else "answer"
    relative, absolute = _for_numpy(expected[0], tolerance)
    arguments = f"numpy.array({got}, float), {items!r}, rtol={relative:g}, atol={absolute:g}"
    return f"import numpy\nnumpy.testing.assert_allclose({arguments})"


def _is_numeric(value: Value) -> bool:
    """Whether numpy can make an array of floats of it."""
    if not isinstance(value, list | tuple):
        return is_number(value)
    lengths = {len(item) if isinstance(item, list | tuple) else None for item in value}
    return len(lengths) <= 1 and all(map(_is_numeric, value))


def _for_numpy(expected: Value, tolerance: Tolerance) -> tuple[float, float]:
    """One relative and one absolute bound for the whole answer, the tightest that any part has."""
    margins = (tolerance.margin(number, place) for place, number in floats_in(expected))
    return tolerance.relative_part, min(margins, default=tolerance.margin(0))
