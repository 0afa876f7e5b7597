"""The votes of many queries, and all that their ties allow."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import compress
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from algorithms.errors import InputError
from algorithms.knn import possible_winners
from algorithms.model import Predictions
from algorithms.nearest.ranking import Ranking
from algorithms.table import Codes, Table

Mask: TypeAlias = NDArray[np.bool_]


@dataclass(frozen=True)
class AccuracyRange:
    """How many of `total` queries come out right, over all tie choices of exactly k neighbours."""

    fewest: int
    most: int
    total: int


@dataclass(frozen=True, eq=False)
class Votes:
    """Each array has a row for each query and a column for each class.

    `certain` counts the rows nearer than place k, and `tied` those at place k. `earliest` counts
    exactly k rows, where the earliest of the tied ones take the seats.
    """

    classes: tuple[str, ...]
    k: int
    certain: Codes
    tied: Codes
    earliest: Codes

    @cached_property
    def possible(self) -> Mask:
        """The classes that win or tie for some choice of exactly k neighbours."""
        possible = _leaders(self.earliest)
        # The choice matters only if some tied row is left out, and they are of several classes.
        in_doubt = (self.certain + self.tied).sum(axis=1) > self.k
        in_doubt &= np.count_nonzero(self.tied, axis=1) > 1

        @cache
        def winners(certain: tuple[int, ...], tied: tuple[int, ...]) -> list[bool]:
            found = possible_winners(_counter(certain), _counter(tied), self.k - sum(certain))
            return [code in found for code in range(len(self.classes))]

        if in_doubt.any():
            counts = (map(tuple, votes[in_doubt].tolist()) for votes in (self.certain, self.tied))
            possible[in_doubt] = list(map(winners, *counts))
        return possible

    @cached_property
    def admissible(self) -> Mask:
        """The `possible` classes, and those that win or tie when all the tied rows vote."""
        return self.possible | _leaders(self.certain + self.tied)

    @property
    def labels(self) -> list[tuple[str, ...]]:
        """Each query's admissible labels, in declared order."""
        return [tuple(compress(self.classes, row)) for row in self.admissible.tolist()]

    @property
    def predictions(self) -> Predictions:
        """The earliest rows vote, and the first declared class wins a tied vote."""
        in_doubt = np.count_nonzero(self.possible, axis=1) > 1
        shares = np.divide(self.earliest, self.k, dtype=np.float64)
        return Predictions(self.classes, self.earliest.argmax(axis=1), in_doubt, shares)

    def accuracy_range(self, actual: Sequence[str]) -> AccuracyRange:
        """A query may be right if its label is possible, and surely is if no other one is."""
        if len(actual) != len(self.possible):
            raise InputError(
                f"The {len(self.possible)} queries need a label each, but have {len(actual)}."
            )
        code_of = {label: code for code, label in enumerate(self.classes)}
        codes = np.array([code_of.get(label, -1) for label in actual], dtype=np.intp)
        may_be = (codes >= 0) & self.possible[np.arange(len(codes)), codes]
        surely = may_be & ~self.predictions.tied
        return AccuracyRange(int(surely.sum()), int(may_be.sum()), len(codes))


def count_votes(rankings: Iterable[Ranking], train: Table, ks: Sequence[int]) -> Codes:
    """For each k, the three arrays of `Votes`. The rankings must reach the largest k."""
    blocks = [np.zeros((len(ks), 3, 0, len(train.classes)), dtype=np.intp)]
    blocks += [np.array([_count(ranking, train, k) for k in ks]) for ranking in rankings]
    return np.concatenate(blocks, axis=2)


def _count(ranking: Ranking, train: Table, k: int) -> list[Codes]:
    queries, classes = len(ranking.starts), len(train.classes)
    ballot_boxes = ranking.queries * classes + train.label_codes[ranking.rows]
    place_k = (ranking.starts + k - 1)[ranking.queries]
    beyond = ranking.levels - ranking.levels[place_k]
    return [
        np.bincount(ballot_boxes[voters], minlength=queries * classes).reshape(queries, classes)
        for voters in (beyond < 0, beyond == 0, np.arange(len(beyond)) <= place_k)
    ]


def _leaders(votes: Codes) -> Mask:
    return np.asarray(votes == votes.max(axis=1, keepdims=True))


def _counter(counts: Sequence[int]) -> Counter[int]:
    return Counter({code: count for code, count in enumerate(counts) if count})
