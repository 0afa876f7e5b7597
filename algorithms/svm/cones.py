"""The nearest point of a cone, in exact arithmetic.

The *cone* of some vectors holds all their sums with weights of 0 or more. Every question about a
hard margin comes down to finding the point of a cone that is nearest to a target, which Lawson and
Hanson's method for non-negative least squares does in finitely many steps.
"""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from operator import mul
from typing import Generic, TypeAlias, TypeVar

Key = TypeVar("Key", bound=Hashable)
Vector: TypeAlias = Sequence[int]


@dataclass(frozen=True)
class Projection(Generic[Key]):
    """The positive weights that come nearest, and the direction from there to the target."""

    weights: dict[Key, Fraction]
    shortfall: Vector

    @property
    def reached(self) -> bool:
        return not any(self.shortfall)


def dot(a: Vector, b: Vector) -> int:
    total: int = sum(map(mul, a, b))
    return total


def project(target: Vector, vectors: Mapping[Key, Vector]) -> Projection[Key]:
    """Come as near to the target as the cone of these vectors allows."""

    def furthest_along(direction: Vector) -> tuple[Key, Vector]:
        return max(vectors.items(), key=lambda item: dot(item[1], direction))

    return project_by_search(target, furthest_along) if vectors else Projection({}, target)


def project_by_search(
    target: Vector, furthest_along: Callable[[Vector], tuple[Key, Vector]]
) -> Projection[Key]:
    """Like `project`, for vectors that are too many to list but easy to search."""
    vectors: dict[Key, Vector] = {}
    nearest: Projection[Key] = Projection({}, target)
    while True:
        key, vector = furthest_along(nearest.shortfall)
        if dot(vector, nearest.shortfall) <= 0:
            return nearest
        vectors[key] = vector
        nearest = _reweigh(target, vectors, {**nearest.weights, key: Fraction(0)})


def _reweigh(
    target: Vector, vectors: Mapping[Key, Vector], weights: dict[Key, Fraction]
) -> Projection[Key]:
    """Move towards the best weights of any sign, dropping each vector whose weight reaches 0."""
    while True:
        used = [vectors[key] for key in weights]
        numerators, denominator = _least_squares(target, used)
        best = {key: Fraction(n, denominator) for key, n in zip(weights, numerators, strict=True)}
        if min(numerators) > 0:
            reached = [dot(numerators, column) for column in zip(*used, strict=True)]
            shortfall = [t * denominator - r for t, r in zip(target, reached, strict=True)]
            return Projection(best, shortfall)
        step = min(old / (old - best[key]) for key, old in weights.items() if best[key] <= 0)
        moved = {key: old + step * (best[key] - old) for key, old in weights.items()}
        weights = {key: weight for key, weight in moved.items() if weight}


def _least_squares(target: Vector, vectors: Sequence[Vector]) -> tuple[list[int], int]:
    """The best weights for independent vectors, as numerators over one positive denominator.

    This is Bareiss's form of Gaussian elimination, in which every division comes out whole.
    """
    rows = [[dot(a, b) for b in (*vectors, target)] for a in vectors]
    denominator = 1
    for place in range(len(rows)):
        pivot_row = rows[place]
        pivot = pivot_row[place]
        for row in rows:
            if row is not pivot_row:
                factor = row[place]
                for column in range(place + 1, len(row)):
                    row[column] = (row[column] * pivot - pivot_row[column] * factor) // denominator
        denominator = pivot
    return [row[-1] for row in rows], denominator
