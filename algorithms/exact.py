"""Numbers as they were written, free of binary rounding."""

from decimal import Decimal
from fractions import Fraction
from math import lcm
from numbers import Rational, Real
from typing import Any, TypeAlias

from algorithms.errors import InputError

Exact: TypeAlias = int | Fraction
Number: TypeAlias = int | float | Fraction | Decimal


def exact(number: Number) -> Exact:
    """The number that a person would read: the float 0.1 is one tenth."""
    return quotient(*_as_ratio(number))


def quotient(numerator: int, denominator: int) -> Exact:
    """Divide exactly. A whole result is an int, which is quicker to work with."""
    whole, remainder = divmod(numerator, denominator)
    return Fraction(numerator, denominator) if remainder else whole


def in_whole_units(numbers: set[Any]) -> tuple[dict[Any, int], int]:
    """Each number as a count of one common unit, and how many such units make 1.

    0.5 and 1.25 are 2 and 5 quarters. Sums of whole numbers are as exact as sums of fractions,
    and many times quicker.
    """
    ratios = {number: _as_ratio(number) for number in numbers}
    units = lcm(*{bottom for _, bottom in ratios.values()})
    return {number: top * (units // bottom) for number, (top, bottom) in ratios.items()}, units


def _as_ratio(number: object) -> tuple[int, int]:
    if type(number) is int or type(number) is Fraction:
        return number.as_integer_ratio()
    if not isinstance(number, float | Decimal):
        if isinstance(number, Rational):
            return int(number.numerator), int(number.denominator)
        if not isinstance(number, Real):
            raise InputError(f"A numeric feature must hold only numbers, but one is {number!r}.")
    # A float prints as the shortest decimal that stands for it, which is what was written.
    written = Decimal(str(number))
    if not written.is_finite():
        raise InputError(f"Every number must be finite, but one is {number}.")
    return written.as_integer_ratio()
