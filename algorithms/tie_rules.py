"""Named ways to settle k-NN's ties, for when a single label is needed.

None is more right than another: each gives one of the labels that `knn.classify` admits.

>>> [decide([4, 1], ["a", "b"], k=2, vote=rule) for rule in ("first-class", "nearest")]
['a', 'b']
"""

from collections.abc import Sequence
from enum import StrEnum
from typing import TypeVar

from algorithms.errors import InputError
from algorithms.exact import Number
from algorithms.knn import Label, neighbourhood, winners

_Rule = TypeVar("_Rule", bound=StrEnum)


class RowRule(StrEnum):
    """Which of the rows tied at place k get to vote."""

    EARLIEST = "earliest"
    LATEST = "latest"
    ALL = "all"


class VoteRule(StrEnum):
    """Which of the labels with the most votes wins."""

    FIRST_CLASS = "first-class"
    ALPHABETICAL = "alphabetical"
    NEAREST = "nearest"  # The label of the nearest voter among them.
    SHRINK_K = "shrink-k"  # The farthest voter leaves, until one label leads.


def decide(
    distances: Sequence[Number],
    labels: Sequence[Label],
    k: int,
    rows: str = RowRule.EARLIEST,
    vote: str = VoteRule.FIRST_CLASS,
    classes: Sequence[Label] | None = None,
) -> Label:
    """The verdict under two rules. `classes` is the declared order; else it is that of `labels`."""
    votes = [labels[row] for row in voters(distances, k, rows)]
    leaders = winners(votes)
    match rule_named(VoteRule, vote):
        case VoteRule.FIRST_CLASS:
            return min(leaders, key=(classes or labels).index)
        case VoteRule.ALPHABETICAL:
            return min(leaders, key=lambda label: (str(label).casefold(), str(label)))
        case VoteRule.NEAREST:
            return leaders[0]
        case VoteRule.SHRINK_K:
            return _last_leader(votes, leaders)


def voters(distances: Sequence[Number], k: int, rows: str = RowRule.EARLIEST) -> list[int]:
    """The rows that vote, nearest first. Equally near rows keep their order."""
    nearest = neighbourhood(distances, k)
    seated = {
        RowRule.EARLIEST: nearest.tied[: nearest.seats],
        RowRule.LATEST: nearest.tied[-nearest.seats :],
        RowRule.ALL: nearest.tied,
    }[rule_named(RowRule, rows)]
    return sorted(nearest.certain + seated, key=distances.__getitem__)


def rule_named(rules: type[_Rule], name: str) -> _Rule:
    try:
        return rules(name)
    except ValueError:
        known = ", ".join(rules)
        raise InputError(f"The tie rule must be one of {known}, but is {name!r}.") from None


def _last_leader(votes: Sequence[Label], leaders: Sequence[Label]) -> Label:
    """Each voter that leaves takes its label out of the lead."""
    in_the_lead = set(leaders)
    leaving = reversed(votes)
    while len(in_the_lead) > 1:
        in_the_lead.discard(next(leaving))
    return in_the_lead.pop()
