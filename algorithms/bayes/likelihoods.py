"""How likely a value is in each class: counted if it is nominal, off a bell curve if numeric.

Each kind gives exact `likelihoods` for one value, and `logs` in floats for a column of them.
A value that says nothing about any class has no likelihoods, and its attribute is left out.
"""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import inf, log, tau
from typing import Any

import numpy as np

from algorithms.exact import Exact, Number, exact
from algorithms.scaling import as_float, floats_suffice, mean_and_variance
from algorithms.table import MISSING, Codes, Column, Floats

# A bell of no width has no density. It gets this share of its attribute's variance over all rows.
NARROWEST = Fraction(1, 10**9)


@dataclass(frozen=True, eq=False)
class Frequencies:
    """`counts` has a row for each value, a last one for "missing", and a column for each class.

    Laplace smoothing adds `alpha` to the count of every value that occurs, in every class.
    """

    column: Column
    counts: Codes
    alpha: Exact

    @cached_property
    def occurring(self) -> dict[Any, list[int]]:
        """The values that some row has, each with its count in every class."""
        pairs = zip((*self.column.values, None), self.counts.tolist(), strict=True)
        return {value: counts for value, counts in pairs if any(counts)}

    @cached_property
    def totals(self) -> list[int]:
        return list(self.counts.sum(axis=0).tolist())

    def likelihoods(self, value: Any) -> list[Fraction] | None:
        """(count + alpha) / (rows of the class + alpha × number of values)"""
        if value not in self.occurring:
            return None
        added = self.alpha * len(self.occurring)
        return [
            Fraction(count + self.alpha, total + added) if total else Fraction(0)
            for count, total in zip(self.occurring[value], self.totals, strict=True)
        ]

    def logs(self, column: Column, codes: Codes) -> Floats:
        unseen = len(self.counts) - 1
        return self._logs.take(np.minimum(codes, unseen), axis=0)

    @cached_property
    def _logs(self) -> Floats:
        """A row for each value, then one of zeros for any new value, then one for "missing"."""
        occurs = self.counts.any(axis=1, keepdims=True)
        log_alpha = ln(self.alpha)
        with np.errstate(divide="ignore"):
            above = np.logaddexp(np.log(self.counts), log_alpha)
        below = np.logaddexp(np.log(np.maximum(self.totals, 1)), log_alpha + log(occurs.sum()))
        logs = np.where(occurs, above - below, 0)
        return np.concatenate([logs[:-1], np.zeros_like(logs[:1]), logs[-1:]])


@dataclass(frozen=True)
class Density:
    """The height of a bell curve, exp(−exponent) / √(2π variance), kept in its exact parts."""

    variance: Exact
    exponent: Fraction

    @property
    def log(self) -> float:
        return -as_float(self.exponent) - (log(tau) + ln(self.variance)) / 2

    def __float__(self) -> float:
        with np.errstate(over="ignore"):
            return float(np.exp(self.log))


@dataclass(frozen=True)
class Bell:
    """`widened` says that the class's own variance is 0, and that `variance` stands in for it."""

    mean: Exact
    variance: Exact
    widened: bool = False

    def density(self, number: Number) -> Density:
        return Density(self.variance, Fraction((exact(number) - self.mean) ** 2, 2 * self.variance))


@dataclass(frozen=True, eq=False)
class Gaussian:
    """A bell for each class, from the rows that have a number: their `codes` and `label_codes`."""

    column: Column
    codes: Codes
    label_codes: Codes
    classes: int
    sample: bool

    @cached_property
    def varies(self) -> bool:
        return len(self.codes) > 0 and bool(self.codes.min() < self.codes.max())

    @cached_property
    def bells(self) -> tuple[Bell, ...]:
        """A class without a number takes the bell of all rows. A constant column has no bells."""
        if not self.varies:
            return ()
        overall = Bell(*self._moments(self.codes))
        bells = []
        for code in range(self.classes):
            own = self.codes[self.label_codes == code]
            mean, variance = self._moments(own) if len(own) else (overall.mean, overall.variance)
            bells.append(Bell(mean, variance or overall.variance * NARROWEST, not variance))
        return tuple(bells)

    def likelihoods(self, value: Any) -> list[Density] | None:
        if value is None or not self.varies:
            return None
        return [bell.density(value) for bell in self.bells]

    def logs(self, column: Column, codes: Codes) -> Floats:
        if not self.varies:
            return np.zeros((len(codes), self.classes))
        if self._rough_bells is None:
            return self._logs_of_exact_bells(column, codes)
        means, deviations = self._rough_bells
        with np.errstate(over="ignore"):
            exponents = np.square((column.floats[codes] - means[:, None]) / deviations[:, None]) / 2
        logs = -exponents - (np.log(deviations) + log(tau) / 2)[:, None]
        return np.where(codes == MISSING, 0, logs).T

    def _logs_of_exact_bells(self, column: Column, codes: Codes) -> Floats:
        distinct, places = np.unique(codes, return_inverse=True)
        logs = np.zeros((len(distinct), self.classes))
        for place, code in enumerate(distinct.tolist()):
            if densities := self.likelihoods(column.value(code)):
                logs[place] = [density.log for density in densities]
        return logs[places]

    @cached_property
    def _rough_bells(self) -> tuple[Floats, Floats] | None:
        """Means and standard deviations in floats, or None where floats would lose them."""
        numbers, labels = self.column.floats[self.codes], self.label_codes
        rows = np.bincount(labels, minlength=self.classes)
        with np.errstate(all="ignore"):
            means = np.bincount(labels, numbers, self.classes) / rows
            # A second pass takes out the rounding that a long sum gathers.
            means += np.bincount(labels, numbers - means[labels], self.classes) / rows
            squares = np.bincount(labels, np.square(numbers - means[labels]), self.classes)
            deviations = np.sqrt(squares / (rows - self.sample))
        return (means, deviations) if floats_suffice(means, deviations).all() else None

    def _moments(self, codes: Codes) -> tuple[Exact, Exact]:
        numbers = map(self.column.written.__getitem__, codes.tolist())
        return mean_and_variance(numbers, sample=self.sample)


def ln(number: Exact) -> float:
    """The natural logarithm, even of a fraction too small or too large for a float."""
    return log(number.numerator) - log(number.denominator) if number else -inf
