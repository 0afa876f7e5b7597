"""k nearest neighbours: measure the distances, find the k nearest rows, let them vote.

Two kinds of tie can arise. Several rows may be equally near at place k, and several labels may
get equally many votes. Every way of settling them is right, so `classify` returns every label
that one of them leads to.

>>> classify([([1], "a"), ([3], "b"), ([9], "b")], query=[2], k=1).labels
('a', 'b')
"""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from math import comb
from operator import add
from typing import Any, Generic, TypeAlias, TypeVar

from algorithms.errors import InputError
from algorithms.exact import Exact, Number, in_whole_units, quotient

Label = TypeVar("Label", bound=Hashable)

# Text is a nominal value. Among nominal values, None (missing) counts as one more value.
Point: TypeAlias = Sequence[Number | str | None]

# One-hot coding gives each nominal value a column of its own, holding 1 or 0. Two different
# values disagree in two of those columns: 1² + 1².
NOMINAL_MISMATCH = 2


@dataclass(frozen=True)
class Neighbourhood:
    """The k nearest rows: all of `certain`, and any `seats` of the rows `tied` at place k.

    Rows are indexes, in row order. With no tie to break, `tied` has exactly `seats` rows.
    """

    certain: tuple[int, ...]
    tied: tuple[int, ...]
    seats: int

    @property
    def k(self) -> int:
        return len(self.certain) + self.seats

    @property
    def has_tie(self) -> bool:
        return len(self.tied) > self.seats

    @property
    def with_all_tied(self) -> tuple[int, ...]:
        """The voters under the rule that lets every tied row in, even if that is more than k."""
        return tuple(sorted(self.certain + self.tied))

    @property
    def set_count(self) -> int:
        """How many sets `neighbour_sets` would list. It can be astronomical."""
        return comb(len(self.tied), self.seats)

    def neighbour_sets(self) -> Iterator[tuple[int, ...]]:
        """Every right set of exactly k rows. The first one prefers the earliest rows."""
        for seated in combinations(self.tied, self.seats):
            yield tuple(sorted(self.certain + seated))

    def admits(self, rows: Iterable[int]) -> bool:
        """Whether the rows are one of the `neighbour_sets`, or else are `with_all_tied`."""
        chosen, everyone = set(rows), {*self.certain, *self.tied}
        return set(self.certain) <= chosen <= everyone and len(chosen) in (self.k, len(everyone))


@dataclass(frozen=True)
class Classification(Generic[Label]):
    """The squared distances in row order, the nearest rows, and every admissible label."""

    distances: tuple[Exact, ...]
    neighbourhood: Neighbourhood
    labels: tuple[Label, ...]


def classify(
    examples: Sequence[tuple[Point, Label]],
    query: Point,
    k: int,
    weights: Sequence[Exact] | None = None,
) -> Classification[Label]:
    """Classify the query by its k nearest examples, each a pair of features and label.

    `weights` multiply each feature's squared difference. That is all that scaling does to a
    distance: dividing a feature by 10 is giving it the weight 1/100.
    """
    rows = [features for features, _ in examples]
    distances, unit = _whole_squared_distances(rows, query, weights)
    nearest = neighbourhood(distances, k)
    return Classification(
        distances=tuple([quotient(distance, unit) for distance in distances]),
        neighbourhood=nearest,
        labels=admissible_labels(nearest, [label for _, label in examples]),
    )


def squared_distance(a: Point, b: Point) -> Exact:
    """(a₁ − b₁)² + (a₂ − b₂)² + …

    The square root is left out: it changes no ranking, and the result would not be exact.
    """
    return squared_distances([a], b)[0]


def squared_distances(rows: Sequence[Point], query: Point) -> tuple[Exact, ...]:
    """The squared distance from each row to the query."""
    distances, unit = _whole_squared_distances(rows, query)
    return tuple([quotient(distance, unit) for distance in distances])


def neighbourhood(distances: Sequence[Number], k: int) -> Neighbourhood:
    """Find the k nearest rows, keeping apart those that share place k."""
    check_k(k, len(distances))
    at_place_k = sorted(distances)[k - 1]
    certain = [row for row, distance in enumerate(distances) if distance < at_place_k]
    tied = [row for row, distance in enumerate(distances) if distance == at_place_k]
    return Neighbourhood(tuple(certain), tuple(tied), seats=k - len(certain))


def check_k(k: int, rows: int) -> None:
    if rows == 0:
        raise InputError("k-NN needs at least one example.")
    if not hasattr(k, "__index__"):
        raise InputError(f"k must be a whole number, but is {k!r}.")
    if not 1 <= k <= rows:
        raise InputError(f"k must be from 1 to the number of rows, {rows}, but is {k}.")


def winners(labels: Iterable[Label]) -> tuple[Label, ...]:
    """The labels with the most votes, in the order of their first vote."""
    votes = Counter(labels)
    most = max(votes.values(), default=0)
    return tuple([label for label, count in votes.items() if count == most])


def admissible_labels(nearest: Neighbourhood, labels: Sequence[Label]) -> tuple[Label, ...]:
    """The labels that win or tie for some choice among the tied rows, or when all of them vote.

    `labels` holds the label of every row. The result is in the order of the voters' rows.
    """
    voters = [labels[row] for row in nearest.with_all_tied]
    if not nearest.has_tie:
        return winners(voters)
    certain = Counter(labels[row] for row in nearest.certain)
    tied = Counter(labels[row] for row in nearest.tied)
    admissible = {*possible_winners(certain, tied, nearest.seats), *winners(voters)}
    return tuple([label for label in dict.fromkeys(voters) if label in admissible])


def possible_winners(certain: Counter[Label], tied: Counter[Label], seats: int) -> set[Label]:
    """The labels that win or tie for some way of giving the seats to tied rows.

    There can be too many ways to try, so count instead. A label does best when its own tied
    rows are seated first. It then wins or ties if no rival is ahead already, and the seats can
    all be filled without lifting a rival above it.
    """
    best_case = {label: certain[label] + min(tied[label], seats) for label in certain | tied}
    lead = max(certain.values(), default=0)

    def seats_fillable(ceiling: int) -> int:
        return sum(min(count, ceiling - certain[label]) for label, count in tied.items())

    enough = {
        votes
        for votes in set(best_case.values())
        if votes >= lead and seats_fillable(votes) >= seats
    }
    return {label for label, votes in best_case.items() if votes in enough}


def whole_weights(weights: Sequence[Exact]) -> tuple[list[int], int]:
    """The weights as numerators, and the denominator that they share."""
    whole, divisor = in_whole_units(set(weights))
    return [whole[weight] for weight in weights], divisor


def _whole_squared_distances(
    rows: Sequence[Point], query: Point, weights: Sequence[Exact] | None = None
) -> tuple[list[int], int]:
    """The squared distances as numerators, and the denominator that they share."""
    _check_lengths(rows, query)
    columns = list(zip(*rows, strict=True))
    numbers: set[Any] = set()
    for column, wanted in zip(columns, query, strict=False):
        if _is_nominal(wanted):
            _check_nominal(column, wanted)
        else:
            numbers.update(column, [wanted])
    whole, units = in_whole_units(numbers)
    factors, divisor = ([1] * len(query), 1) if weights is None else whole_weights(weights)
    if len(factors) != len(query):
        raise InputError(f"The {len(query)} features need a weight each, but have {len(factors)}.")

    totals = [0] * len(rows)
    for column, wanted, factor in zip(columns, query, factors, strict=False):
        if _is_nominal(wanted):
            mismatch = NOMINAL_MISMATCH * units**2
            squares = [0 if value == wanted else mismatch for value in column]
        else:
            origin = whole[wanted]
            squares = [(whole[value] - origin) ** 2 for value in column]
        if factor != 1:
            squares = [factor * square for square in squares]
        totals = list(map(add, totals, squares))
    return totals, units**2 * divisor


def _is_nominal(value: object) -> bool:
    return value is None or isinstance(value, str)


def _check_lengths(rows: Sequence[Point], query: Point) -> None:
    for length in set(map(len, rows)) - {len(query)}:
        raise InputError(
            f"Each row needs as many features as the query, {len(query)}, but one has {length}."
        )


def _check_nominal(column: Sequence[object], wanted: object) -> None:
    if not all(map(_is_nominal, set(column))):
        raise InputError(f"A numeric feature needs a number in the query, not {wanted!r}.")
