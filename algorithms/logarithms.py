"""Exact comparison of entropies.

n times the entropy of counts a, b, … is log₂(nⁿ / (aᵃ · bᵇ · …)), the logarithm of a product of
integer powers. Floats cannot tell whether two such values are equal or merely close. Prime
factors can: two products are equal exactly when they have the same ones.
"""

from collections import Counter
from dataclasses import dataclass
from decimal import Context, Decimal, localcontext
from fractions import Fraction
from functools import cached_property, lru_cache, total_ordering
from itertools import product
from math import fsum, isqrt, log2
from typing import TypeAlias

# Pairs of base and exponent: ((2, 3), (5, -1)) is 2³ / 5.
Product: TypeAlias = tuple[tuple[int, int], ...]

# Far above the rounding error of the floats that screen a comparison.
NEAR_TIE = 1e-7
_DIGITS = 200


@total_ordering
@dataclass(frozen=True, eq=False)
class LogRatio:
    """log(top) / log(bottom), where bottom is above 1.

    Bits have this form too, since log₂(x) / n = log(x) / log(2ⁿ). It compares exactly with other
    such ratios, with ints and with fractions; `float()` gives its value.
    """

    top: Product
    bottom: Product

    def __float__(self) -> float:
        return self._estimate

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, LogRatio | int | Fraction):
            return NotImplemented
        return self._compare(other) == 0

    def __lt__(self, other: "LogRatio | int | Fraction") -> bool:
        return self._compare(other) < 0

    @cached_property
    def _estimate(self) -> float:
        estimate = _log2(self.top) / _log2(self.bottom)
        # Rounding must not turn a gain of nothing into -0.000.
        return 0.0 if abs(estimate) < NEAR_TIE and not _prime_powers(self.top) else estimate

    def _compare(self, other: "LogRatio | int | Fraction") -> float | Decimal:
        """A number with the sign of self − other."""
        if not isinstance(other, LogRatio):
            other = LogRatio(((2, other.numerator),), ((2, other.denominator),))
        gap = self._estimate - other._estimate
        if abs(gap) > NEAR_TIE:
            return gap
        if (self.top, self.bottom) == (other.top, other.bottom):
            return 0
        # a/b − c/d has the sign of a·d − c·b. In a tie, all of its terms cancel.
        terms = _multiply_logs(self.top, other.bottom)
        terms.subtract(_multiply_logs(other.top, self.bottom))
        with localcontext(prec=_DIGITS):
            return sum(times * _ln(p) * _ln(q) for (p, q), times in terms.items() if times)


def _log2(powers: Product) -> float:
    return fsum([exponent * log2(base) for base, exponent in powers])


def _multiply_logs(a: Product, b: Product) -> Counter[tuple[int, int]]:
    """log(a) · log(b), as the number of times that it holds log(p) · log(q) for primes p ≤ q."""
    terms: Counter[tuple[int, int]] = Counter()
    for (p, i), (q, j) in product(_prime_powers(a).items(), _prime_powers(b).items()):
        terms[min(p, q), max(p, q)] += i * j
    return terms


def _prime_powers(powers: Product) -> dict[int, int]:
    exponents: Counter[int] = Counter()
    for base, exponent in powers:
        for prime in _prime_factors(base):
            exponents[prime] += exponent
    return {prime: exponent for prime, exponent in exponents.items() if exponent}


@lru_cache(maxsize=4096)
def _prime_factors(number: int) -> tuple[int, ...]:
    for divisor in range(2, isqrt(number) + 1):
        if number % divisor == 0:
            return (divisor, *_prime_factors(number // divisor))
    return (number,) if number > 1 else ()


@lru_cache(maxsize=4096)
def _ln(prime: int) -> Decimal:
    return Decimal(prime).ln(Context(prec=_DIGITS))
