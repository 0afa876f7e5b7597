"""Scaling, so that a feature counts no more for being measured in small units.

Each method turns x into (x − centre) / unit. Both are learnt from the training rows alone, so a
later number may land outside their range. A constant column says nothing, and becomes 0.

>>> min_max([250, 500, 1000])(400)
Fraction(1, 5)
>>> z_score([2, 4, 4, 4, 5, 5, 7, 9])(9)
2
"""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from math import isqrt

import numpy as np
from numpy.typing import NDArray

from algorithms.errors import InputError
from algorithms.exact import Exact, Number, exact, in_whole_units, quotient
from algorithms.table import Column, Floats, Table

# Subtracting a centre of this many spreads costs a float 4 of its 16 digits.
_LARGEST_OFFSET = 1e4
# Between these limits a spread can be squared without leaving the range of floats.
_SMALLEST_SPREAD, _LARGEST_SPREAD = 1e-100, 1e100


@dataclass(frozen=True)
class Scale:
    """One column's centre and unit. The unit may be a root, so its square is what is kept."""

    centre: Exact
    squared_unit: Exact

    def __call__(self, number: Number) -> Exact | float:
        """The scaled number: exact, unless the unit is irrational."""
        if not self.squared_unit:
            return 0
        shifted = exact(number) - self.centre
        size = square_root(shifted**2 * self.weight)
        return -size if shifted < 0 else size

    @property
    def unit(self) -> Exact | float:
        return square_root(self.squared_unit)

    @cached_property
    def weight(self) -> Exact:
        """What scaling multiplies a squared difference by. This is always exact."""
        return exact(Fraction(1, self.squared_unit)) if self.squared_unit else 0


def min_max(numbers: Iterable[Number]) -> Scale:
    """The smallest number becomes 0, and the largest 1."""
    values = [exact(number) for number in _counted(numbers)]
    return Scale(min(values), exact((max(values) - min(values)) ** 2))


def z_score(numbers: Iterable[Number], *, sample: bool = False) -> Scale:
    """The mean becomes 0, and the standard deviation 1."""
    return Scale(*mean_and_variance(numbers, sample=sample))


def centred(numbers: Iterable[Number]) -> Scale:
    """The median becomes 0 (the upper one, if there are two). No distance changes."""
    counts = _counted(numbers)
    rising = [number for number in sorted(counts, key=exact) for _ in range(counts[number])]
    return Scale(exact(rising[len(rising) // 2]), 1)


METHODS: dict[str, Callable[[Iterable[Number]], Scale]] = {
    "min-max": min_max,
    "z-score": z_score,
    "centre": centred,
}


def mean_and_variance(numbers: Iterable[Number], *, sample: bool = False) -> tuple[Exact, Exact]:
    """The variance divides by n, or by n − 1 for a `sample`. A single number has variance 0."""
    counts = _counted(numbers)
    whole, units = in_whole_units(set(counts))
    n = counts.total()
    total = sum(whole[number] * count for number, count in counts.items())
    squares = sum(whole[number] ** 2 * count for number, count in counts.items())
    divisor = max(n - 1, 1) if sample else n
    return quotient(total, n * units), quotient(n * squares - total**2, n * divisor * units**2)


def square_root(square: Exact) -> Exact | float:
    """Exact where the root is rational."""
    top, bottom = square.as_integer_ratio()
    if isqrt(top) ** 2 == top and isqrt(bottom) ** 2 == bottom:
        return quotient(isqrt(top), isqrt(bottom))
    return float((Decimal(top) / bottom).sqrt())  # The square may be too large for a float.


def as_float(number: Exact | float) -> float:
    """Like `float`, but a number beyond its range becomes an infinity."""
    try:
        return float(number)
    except OverflowError:
        return np.inf if number > 0 else -np.inf


@dataclass(frozen=True, eq=False)
class Scaling:
    """A scale for each of the `numeric` attributes of a table, given by their places in it.

    Exact scales are slow to learn from many rows, so `floats` works with `centres` and `factors`.
    It turns to the exact scale only for a `delicate` column, such as 10¹⁵ + 0.1, 10¹⁵ + 0.2.
    """

    method: str
    train: Table
    numeric: list[int]
    centres: Floats
    factors: Floats
    delicate: list[int]

    def scale(self, attribute: int) -> Scale:
        """The exact scale of a numeric attribute."""
        if attribute not in self._scales:
            written = self.train.attributes[attribute].written
            codes = self.train.codes[:, attribute]
            if self.method == "min-max":  # Making numbers exact is slow, and only two matter.
                codes = np.array([codes.min(), codes.max()])
            numbers = map(written.__getitem__, codes.tolist())
            self._scales[attribute] = METHODS[self.method](numbers)
        return self._scales[attribute]

    def floats(self, table: Table) -> Floats:
        """The numeric columns, scaled, of a table that has the training table's attributes."""
        table.require_numbers()
        with np.errstate(over="ignore", invalid="ignore"):
            scaled = (_numbers(table, self.numeric) - self.centres) * self.factors
        for place in self.delicate:
            attribute = self.numeric[place]
            codes, rows = np.unique(table.codes[:, attribute], return_inverse=True)
            values = map(table.attributes[attribute].value, codes.tolist())
            scaled[:, place] = np.array([*map(as_float, map(self.scale(attribute), values))])[rows]
        return scaled

    @cached_property
    def weights(self) -> tuple[Exact, ...]:
        """For each attribute, what its squared differences are multiplied by."""
        return tuple(
            self.scale(place).weight if column.numeric and self.method != "centre" else 1
            for place, column in enumerate(self.train.attributes)
        )

    @cached_property
    def _scales(self) -> dict[int, Scale]:
        return {}


def fit_scaling(table: Table, method: str) -> Scaling:
    """Learn "min-max", "z-score" (dividing by n) or "centre" from the table's own rows."""
    if method not in METHODS:
        raise InputError(f"Scaling must be one of {', '.join(METHODS)}, but is {method!r}.")
    if not len(table):
        raise InputError("A table needs at least one row.")
    table.require_numbers()
    numeric = numeric_places(table.attributes)
    numbers, codes = _numbers(table, numeric), table.codes[:, numeric]
    varies = codes.min(axis=0) < codes.max(axis=0)
    with np.errstate(all="ignore"):
        centres, spreads = _centres_and_spreads(numbers, method)
        safe = varies & floats_suffice(centres, spreads)
        if method == "centre":
            varies, spreads = np.ones_like(varies), np.ones_like(spreads)
        factors = np.where(safe, 1 / spreads, 0)
    delicate = np.flatnonzero(varies & ~safe).tolist()
    return Scaling(method, table, numeric, np.where(safe, centres, 0), factors, delicate)


def floats_suffice(centres: Floats, spreads: Floats) -> NDArray[np.bool_]:
    """Where floats give (x − centre) / spread to about twelve digits."""
    in_range = (spreads > _SMALLEST_SPREAD) & (spreads < _LARGEST_SPREAD)
    return in_range & (abs(centres) / _LARGEST_OFFSET < spreads)


def numeric_places(attributes: Iterable[Column]) -> list[int]:
    return [place for place, column in enumerate(attributes) if column.numeric]


def _centres_and_spreads(numbers: Floats, method: str) -> tuple[Floats, Floats]:
    if method == "z-score":
        return numbers.mean(axis=0), numbers.std(axis=0)
    lowest, spreads = numbers.min(axis=0), np.ptp(numbers, axis=0)
    return lowest if method == "min-max" else np.sort(numbers, axis=0)[len(numbers) // 2], spreads


def _numbers(table: Table, numeric: list[int]) -> Floats:
    return table.floats[:, numeric] if numeric else np.empty((len(table), 0))


def _counted(numbers: Iterable[Number]) -> Counter[Number]:
    counts = Counter(numbers)
    if not counts:
        raise InputError("A column needs at least one number.")
    return counts
