"""Choosing k by leave-one-out: classify each row by all the others, and count the hits."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from algorithms.errors import InputError
from algorithms.knn import check_k
from algorithms.model import Progress
from algorithms.nearest.model import screen_for
from algorithms.nearest.ranking import Ranking, rank, reporting
from algorithms.nearest.votes import AccuracyRange, Mask, Votes, count_votes
from algorithms.scaling import numeric_places
from algorithms.table import Table

_LARGEST_USUAL_K = 15


@dataclass(frozen=True, eq=False)
class ChoiceOfK:
    """For each k that was tried, the votes on every row and the range of the hits.

    `correct` has the hits when the earliest rows vote and the first declared class wins.
    """

    votes: dict[int, Votes]
    ranges: dict[int, AccuracyRange]
    correct: dict[int, int]

    @property
    def best(self) -> tuple[int, ...]:
        """Every k with the most `correct`."""
        most = max(self.correct.values())
        return tuple([k for k, hits in self.correct.items() if hits == most])

    @property
    def admissible(self) -> tuple[int, ...]:
        """Every k that is best, or tied for best, under some way of settling each tie."""
        assured = max(hits.fewest for hits in self.ranges.values())
        return tuple([k for k, hits in self.ranges.items() if hits.most >= assured])


def choose_k(
    table: Table,
    ks: Iterable[int] | None = None,
    *,
    scaling: str | None = None,
    progress: Progress | None = None,
) -> ChoiceOfK:
    """Try each of `ks`, or else the odd numbers up to 15 that the table has rows for."""
    table.require_classes()
    usual = range(1, min(len(table) - 1, _LARGEST_USUAL_K) + 1, 2)
    votes = _votes_of_the_others(table, sorted(set(usual if ks is None else ks)), scaling, progress)
    return ChoiceOfK(
        votes,
        ranges={k: vote.accuracy_range(table.labels) for k, vote in votes.items()},
        correct={
            k: int(np.count_nonzero(vote.predictions.codes == table.label_codes))
            for k, vote in votes.items()
        },
    )


def leave_one_out(
    table: Table, k: int, *, scaling: str | None = None, progress: Progress | None = None
) -> Votes:
    """How the other rows vote on each row. A row has no part in the scales that it is met with."""
    return choose_k(table, [k], scaling=scaling, progress=progress).votes[k]


def _votes_of_the_others(
    table: Table, ks: Sequence[int], scaling: str | None, progress: Progress | None
) -> dict[int, Votes]:
    _check_ks(ks, len(table))
    screen = screen_for(table, scaling)
    moves = _moves_the_scales(table, scaling)
    together, alone = np.flatnonzero(~moves), np.flatnonzero(moves)

    def rankings() -> Iterator[Ranking]:
        yield from rank(screen, table.subset(together), max(ks), own=together)
        for row in alone.tolist():
            others = np.delete(np.arange(len(table)), row)
            [found] = rank(screen_for(table.subset(others), scaling), table.subset([row]), max(ks))
            yield Ranking(found.queries, others[found.rows], found.levels)

    counts = count_votes(reporting(rankings(), len(table), progress), table, ks)
    in_row_order = counts[:, :, np.argsort(np.concatenate([together, alone]))]
    return {k: Votes(table.classes, k, *three) for k, three in zip(ks, in_row_order, strict=True)}


def _moves_the_scales(table: Table, scaling: str | None) -> Mask:
    """The rows without which the scales would differ, so that they must be learnt afresh."""
    codes = table.codes[:, numeric_places(table.attributes) if scaling else []]
    if scaling == "z-score":
        return np.full(len(table), codes.size > 0)
    at_an_end = np.hstack([codes == codes.min(axis=0), codes == codes.max(axis=0)])
    return np.asarray(at_an_end[:, at_an_end.sum(axis=0) == 1].any(axis=1))


def _check_ks(ks: Sequence[int], rows: int) -> None:
    if not ks:
        raise InputError("Choosing k needs at least one k to try.")
    for k in ks:
        if not 1 <= k < rows:
            raise InputError(f"With one row left out, k must be from 1 to {rows - 1}, but is {k}.")
        check_k(k, rows)
