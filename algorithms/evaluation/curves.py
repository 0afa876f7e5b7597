"""The ROC curve and the area under it.

Lower a threshold past each score in turn, and call a row positive if its score is at least that.
No threshold can part rows with equal scores, so they enter together and the curve runs diagonally.

>>> roc(["ill", "ill", "well", "well"], [0.9, 0.4, 0.4, 0.1], positive="ill").auc
Fraction(7, 8)
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Self

import numpy as np
from numpy.typing import NDArray

from algorithms.errors import InputError
from algorithms.evaluation.confusion import Outcomes
from algorithms.exact import Exact, Number
from algorithms.table import MISSING, Codes, Column, encode


@dataclass(frozen=True)
class RocPoint:
    """What one threshold gives. It is None at the start, above every score."""

    threshold: Exact | None
    outcomes: Outcomes

    @property
    def place(self) -> tuple[Fraction, Fraction]:
        """The false positive rate and the true positive rate."""
        return self.outcomes.false_positive_rate, self.outcomes.recall


@dataclass(frozen=True, eq=False)
class Roc:
    """For each distinct score, in rising order, how many positive and negative rows have it."""

    scores: Column
    positives: NDArray[np.intp]
    negatives: NDArray[np.intp]

    @classmethod
    def from_codes(cls, is_positive: NDArray[np.bool_], scores: Column, codes: Codes) -> Self:
        if is_positive.all() or not is_positive.any():
            lacking = "negative" if is_positive.any() else "positive"
            raise InputError(f"A ROC curve needs rows of both kinds, but none is {lacking}.")
        if not scores.numeric or (codes == MISSING).any():
            raise InputError("A ROC curve needs a number as the score of every row.")
        size = len(scores.written)
        positives = np.bincount(codes[is_positive], minlength=size)
        return cls(scores, positives, np.bincount(codes[~is_positive], minlength=size))

    @property
    def points(self) -> list[RocPoint]:
        """From (0, 0) to (1, 1), with one point for each distinct score."""
        positives, negatives = int(self.positives.sum()), int(self.negatives.sum())
        points, hits, alarms = [RocPoint(None, Outcomes(0, 0, positives, negatives))], 0, 0
        for code in np.flatnonzero(self.positives + self.negatives)[::-1].tolist():
            hits += int(self.positives[code])
            alarms += int(self.negatives[code])
            outcomes = Outcomes(hits, alarms, positives - hits, negatives - alarms)
            points.append(RocPoint(self.scores.value(code), outcomes))
        return points

    @property
    def pairs(self) -> int:
        """How many ways there are to pick one positive row and one negative row."""
        return int(self.positives.sum()) * int(self.negatives.sum())

    @property
    def pairs_won(self) -> int:
        """The pairs in which the positive row has the higher score."""
        lower_negatives = np.cumsum(self.negatives) - self.negatives
        return int(self.positives @ lower_negatives)

    @property
    def pairs_tied(self) -> int:
        return int(self.positives @ self.negatives)

    @property
    def auc(self) -> Fraction:
        """The area under the curve, which is the share of pairs won, with half for a tie."""
        return Fraction(2 * self.pairs_won + self.pairs_tied, 2 * self.pairs)


def roc(actual: Sequence[str], scores: Sequence[Number], positive: str) -> Roc:
    """The curve for scores that speak for the class `positive` when they are high."""
    if len(actual) != len(scores):
        raise InputError(
            f"Each row needs one score, but there are {len(scores)} for {len(actual)} rows."
        )
    is_positive = np.array([label == positive for label in actual], dtype=bool)
    return Roc.from_codes(is_positive, *encode("score", scores))
