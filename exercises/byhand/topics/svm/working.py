"""Lines of arithmetic for the worked solutions."""

from collections.abc import Sequence
from fractions import Fraction

from algorithms.exact import Exact
from exercises.messages import Value, joined


def operand(number: Exact) -> Value:
    return number if number >= 0 else joined("(", number, ")")


def weighted_sum(weights: Sequence[Exact], values: Sequence[Exact], bias: Exact = 0) -> Value:
    """Such as 3 · 2 + (−4) · 1 − 5 = −3."""
    pairs = list(zip(weights, values, strict=True))
    products = (joined(operand(weight), " · ", operand(value)) for weight, value in pairs)
    added: list[Value] = [" + " if bias > 0 else " − ", abs(Fraction(bias))] if bias else []
    total = sum(weight * value for weight, value in pairs) + bias
    return joined(joined(*products, separator=" + "), *added, " = ", total)
