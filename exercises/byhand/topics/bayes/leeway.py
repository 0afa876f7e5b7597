"""Follow-through for a student who writes a rounded number but works on with all its digits."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from typing import Any

from exercises.byhand.fields import About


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
        return any(About(end, self.places).fits(number) for end in ends) or (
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
    """The method's result. Any input that is not the true one may have been rounded."""
    half = Fraction(1, 2 * 10**written_places)

    def span(number: Any, exact: Any) -> tuple[Any, ...]:
        is_decimal = isinstance(number, Fraction) and 10**written_places % number.denominator == 0
        return (number - half, number + half) if is_decimal and 0 != number != exact else (number,)

    spans = tuple(map(span, written, true))
    if all(len(ends) == 1 for ends in spans):
        return About(method(*written), places)
    return Leeway(method(*written), places, method, spans)
