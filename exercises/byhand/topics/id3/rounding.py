"""Impurities as they come out on paper, where values are rounded on the way."""

from collections.abc import Sequence
from fractions import Fraction
from math import log2
from typing import TypeAlias

from algorithms.criteria import Counts, entropy, gini
from algorithms.splits import Split
from exercises.byhand.leeway import Worked

Real: TypeAlias = Fraction | float

PLACES = 3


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
