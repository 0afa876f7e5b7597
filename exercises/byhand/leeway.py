"""Room for a student who writes a number down to one precision and works on with another."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import product
from typing import Any, Self

from exercises.byhand.fields import About


@dataclass(frozen=True)
class Worked(About):
    """`others` are the results of the same calculation from rounded values.

    Where those are too many to list, anything within `drift` of the value fits.
    """

    others: tuple[Fraction | float, ...] = ()
    drift: float = 0

    def fits(self, number: Fraction) -> bool:
        if self.drift and abs(float(number) - self.value) <= self.drift:
            return True
        return any(About(value, self.places).fits(number) for value in (self.value, *self.others))

    def allowing_for(self, inputs: Sequence[Fraction | float], right: Sequence[float]) -> Self:
        """After a slip, the student may have gone on with more decimals than we get to see."""
        unit = 10**-self.places
        if all(abs(float(a) - b) < 2 * unit for a, b in zip(inputs, right, strict=True)):
            return self
        return replace(self, others=(*self.others, self.value - unit, self.value + unit))


@dataclass(frozen=True)
class Leeway(About):
    """Also fits whatever `method` gives for inputs anywhere within their `spans`."""

    method: Callable[..., Any]
    spans: tuple[tuple[Any, ...], ...]

    def fits(self, number: Fraction) -> bool:
        if super().fits(number):
            return True
        # Over spans so short, a method has its extremes at their ends.
        ends = [self.method(*inputs) for inputs in product(*self.spans)]
        return Worked(self.value, self.places, tuple(ends)).fits(number) or (
            min(ends) <= number <= max(ends)
        )


def worked_on(
    method: Callable[..., Any],
    written: Sequence[Any],
    true: Sequence[Any],
    *,
    written_places: int,
    places: int,
) -> About:
    """The method's result, allowing for rounding.

    A true input may have been rounded before use, and any other before it was written down.
    """
    half = Fraction(1, 2 * 10**written_places)

    def span(number: Any, exact: Any) -> tuple[Any, ...]:
        if number == exact:
            short = round(number, written_places)
            return (number, short) if 0 != short != number else (number,)
        is_decimal = isinstance(number, Fraction) and 10**written_places % number.denominator == 0
        return (number - half, number + half) if is_decimal and number else (number,)

    spans = tuple(map(span, written, true))
    if all(len(ends) == 1 for ends in spans):
        return About(method(*written), places)
    return Leeway(method(*written), places, method, spans)
