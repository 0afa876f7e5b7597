"""How many errors to expect of a leaf, and whether a subtree is worth keeping.

Training errors flatter a leaf, and a small one most. So C4.5 assumes the highest error rate that
is still plausible: the one at which so few errors would be seen with probability `confidence`.

>>> round(estimate(6, 0).expected, 3)
1.238
>>> prune_or_keep([(6, 0), (9, 0), (0, 1)]).verdict
<Verdict.PRUNE: 'prune'>
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from math import inf, sqrt
from statistics import NormalDist

from algorithms.errors import InputError
from algorithms.trees.c45.measures import MARGIN, at_least

CONFIDENCE = 0.25

# The smaller tree is preferred even if it is expected to make this many more errors.
PRUNING_MARGIN = 0.1


class Formula(StrEnum):
    """Which case of the estimate applies, for N rows with e errors."""

    EMPTY = "empty"
    NO_ERRORS = "no-errors"  # N · (1 − confidence^(1/N))
    PART_OF_AN_ERROR = "part-of-an-error"  # On the line between the estimates for e = 0 and e = 1.
    ALL_WRONG = "all-wrong"  # N, since e + 0.5 reaches it.
    WILSON = "wilson"  # N times the upper end of Wilson's interval around (e + 0.5) / N.


@dataclass(frozen=True)
class Estimate:
    """A leaf with `rows` and `errors` in training is `expected` to make so many errors."""

    rows: float
    errors: float
    formula: Formula
    expected: float

    @property
    def rate(self) -> float:
        """The pessimistic error rate."""
        return self.expected / self.rows if self.rows else 0.0


class Verdict(StrEnum):
    KEEP = "keep"
    PRUNE = "prune"
    RAISE = "raise"


@dataclass(frozen=True)
class Decision:
    """The errors expected of a node as one `leaf`, as it is, and with its heaviest branch `raised`.

    `subtree` is the sum over the node's leaves.
    """

    leaf: Estimate
    subtree: float
    raised: float = inf

    @property
    def verdict(self) -> Verdict:
        if at_least(min(self.subtree, self.raised) + PRUNING_MARGIN, self.leaf.expected):
            return Verdict.PRUNE
        if at_least(self.subtree + PRUNING_MARGIN, self.raised):
            return Verdict.RAISE
        return Verdict.KEEP


@lru_cache
def z_score(confidence: float) -> float:
    """How many standard deviations leave this much probability above: 0.674 for 0.25."""
    if not 0 < confidence <= 0.5:
        raise InputError(f"The confidence must be above 0 and at most 0.5, but is {confidence}.")
    return abs(NormalDist().inv_cdf(confidence))


def estimate(rows: float, errors: float, confidence: float = CONFIDENCE) -> Estimate:
    """The errors to expect of a leaf. Missing values can make both counts fractional."""
    z = z_score(confidence)
    if not 0 <= errors <= rows < inf:
        raise InputError(f"A leaf's errors must be from 0 to its {rows} rows, but are {errors}.")
    if rows < MARGIN:
        return Estimate(rows, errors, Formula.EMPTY, 0.0)
    if errors < 1:
        with_none = rows * (1 - confidence ** (1 / rows))
        if errors == 0:
            return Estimate(rows, errors, Formula.NO_ERRORS, with_none)
        with_one = estimate(rows, 1, confidence).expected if rows >= 1 else 1
        between = with_none + errors * (with_one - with_none)
        return Estimate(rows, errors, Formula.PART_OF_AN_ERROR, between)
    if errors + 0.5 >= rows:
        return Estimate(rows, errors, Formula.ALL_WRONG, rows)
    f = (errors + 0.5) / rows
    spread = z * sqrt(f * (1 - f) / rows + z**2 / (4 * rows**2))
    rate = (f + z**2 / (2 * rows) + spread) / (1 + z**2 / rows)
    return Estimate(rows, errors, Formula.WILSON, rows * rate)


def estimate_leaf(counts: Sequence[float], confidence: float = CONFIDENCE) -> Estimate:
    """The estimate for a leaf with these class counts, which answers with its majority."""
    return estimate(sum(counts), sum(counts) - max(counts), confidence)


def prune_or_keep(leaves: Sequence[Sequence[float]], confidence: float = CONFIDENCE) -> Decision:
    """Should one leaf replace these? Each is given by its class counts."""
    if len({len(counts) for counts in leaves}) != 1 or not len(leaves[0]):
        raise InputError("A subtree needs at least one leaf, each with a count for every class.")
    merged = [sum(counts) for counts in zip(*leaves, strict=True)]
    subtree = sum(estimate_leaf(counts, confidence).expected for counts in leaves)
    return Decision(estimate_leaf(merged, confidence), subtree)
