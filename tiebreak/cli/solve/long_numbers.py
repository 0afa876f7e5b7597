"""Writing roots, and fractions that can run to thousands of digits."""

from decimal import Context, Decimal

from algorithms.exact import Exact
from algorithms.table import Value
from tiebreak.cli.solve.writing import written

_DIGITS = 6
_LONGEST = 10**18
_LONGEST_DENOMINATOR = 1_000


def brief(value: Value | float) -> str:
    """Exact where a person can follow it, and otherwise rounded and marked with ≈."""
    if value is None or isinstance(value, str):
        return written(value)
    if isinstance(value, float):
        return rounded(Decimal(value))
    top, bottom = value.as_integer_ratio()
    if abs(top) < _LONGEST and (bottom < _LONGEST_DENOMINATOR or _LONGEST % bottom == 0):
        return written(value)
    return rounded(Decimal(top) / bottom)


def rounded(number: Decimal) -> str:
    return f"≈{Context(prec=_DIGITS).plus(number):g}".replace("-", "−")


def in_full(number: Exact) -> int | str:
    """Like `exact_json`, at any length: `str` refuses an integer of over 4,300 digits."""
    top, bottom = number.as_integer_ratio()
    return top if bottom == 1 else f"{Decimal(top):f}/{Decimal(bottom):f}"
