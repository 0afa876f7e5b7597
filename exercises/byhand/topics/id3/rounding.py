"""Impurities as they come out on paper, where values are rounded on the way."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from math import log2
from typing import Self, TypeAlias

from algorithms.criteria import Counts, entropy, gini
from algorithms.splits import Split
from exercises.byhand.fields import About

Real: TypeAlias = Fraction | float

PLACES = 3
UNIT = 10**-PLACES


@dataclass(frozen=True)
class Worked(About):
    """`others` are the results of the same calculation from rounded values."""

    others: tuple[float, ...] = ()

    def fits(self, number: Fraction) -> bool:
        rough = float(number)
        near = (value for value in (self.value, *self.others) if abs(value - rough) < 2 * UNIT)
        # As a float, 0.940 − 0.694 lies just below 0.246, and could be cut off to 0.245.
        return any(About(round(Fraction(value), 12), self.places).fits(number) for value in near)

    def allowing_for(self, inputs: Sequence[Real], right: Sequence[float]) -> Self:
        """After a slip, the student may have gone on with more decimals than we get to see."""
        if all(abs(float(a) - b) < 2 * UNIT for a, b in zip(inputs, right, strict=True)):
            return self
        return replace(self, others=(*self.others, self.value - UNIT, self.value + UNIT))


def worked_entropy(counts: Counts) -> Worked:
    shares = [count / sum(counts) for count in counts if count]
    others = (
        sum(_short(-p * log2(p)) for p in shares),
        sum(-p * _short(log2(p)) for p in shares),
        sum(-_short(p) * log2(_short(p)) for p in shares),
        sum(-_short(p) * _short(log2(p)) for p in shares),
    )
    return Worked(float(entropy(counts)), PLACES, others)


def worked_gini(counts: Counts) -> Worked:
    shares = [count / sum(counts) for count in counts]
    others = (1 - sum(_short(p**2) for p in shares), 1 - sum(_short(p) ** 2 for p in shares))
    return Worked(gini(counts), PLACES, others)


def weighted(split: Split, impurities: Sequence[Real]) -> Worked:
    """The mean of any numbers, even wrong ones, weighted by the rows in each branch."""
    sizes = [sum(counts) for counts in split.counts]
    pairs = [(n / sum(sizes), float(value)) for n, value in zip(sizes, impurities, strict=True)]
    others = (
        sum(weight * _short(value) for weight, value in pairs),
        sum(_short(weight * value) for weight, value in pairs),
        sum(_short(weight * _short(value)) for weight, value in pairs),
        sum(_short(weight) * _short(value) for weight, value in pairs),
    )
    return Worked(sum(weight * value for weight, value in pairs), PLACES, others)


def difference(before: Real, after: Real) -> Worked:
    return Worked(float(before - after), PLACES, (_short(before) - _short(after),))


def _short(number: Real) -> float:
    """Rounded as at school, where a half goes up."""
    return round(float(number) * (1 + 1e-12), PLACES)
