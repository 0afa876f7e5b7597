"""Comparing plain answers, and writing the comparison as a test that a student can run."""

from collections.abc import Sequence
from itertools import repeat
from typing import Any

# Wide enough for float32 and for any order of summing. Cases keep wrong answers far outside it.
TOLERANCE = 1e-4


def is_number(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def close(answer: Any, expected: Any, exact_integers: bool = False) -> bool:
    """Equal in shape and words, and in numbers up to rounding error.

    With `exact_integers`, a large count that is off by one is no rounding error.
    """
    if exact_integers and type(expected) is int:
        return is_number(answer) and bool(abs(answer - expected) <= TOLERANCE)
    if is_number(expected):
        # Written this way so that NaN fails, and so that a huge integer is never made a float.
        margin = TOLERANCE * max(1, abs(expected))
        return is_number(answer) and bool(expected - margin <= answer <= expected + margin)
    if isinstance(expected, list | tuple):
        alike = isinstance(answer, list | tuple) and len(answer) == len(expected)
        return alike and all(map(close, answer, expected, repeat(exact_integers)))
    if isinstance(expected, dict):
        alike = isinstance(answer, dict) and answer.keys() == expected.keys()
        return alike and all(close(answer[key], expected[key], exact_integers) for key in expected)
    return type(answer) is type(expected) and bool(answer == expected)


def close_to_any(answer: Any, admissible: Sequence[Any]) -> bool:
    if isinstance(answer, str):  # The commonest kind of answer needs no tolerance.
        return answer in admissible
    return any(close(answer, expected) for expected in admissible)


def assertion(expected: list[Any]) -> str:
    """Python that fails unless `answer` is one of the expected ones."""
    if all(isinstance(each, str | int) for each in expected):
        return (
            f"assert answer in {expected!r}"
            if expected[1:]
            else f"assert answer == {expected[0]!r}"
        )
    got, wanted = "answer", expected[0]
    if isinstance(wanted, dict):
        got, wanted = f"[answer[key] for key in {list(wanted)!r}]", list(wanted.values())
    arguments = f"numpy.array({got}, float), {wanted!r}, rtol={TOLERANCE}, atol={TOLERANCE}"
    return f"import numpy\nnumpy.testing.assert_allclose({arguments})"
