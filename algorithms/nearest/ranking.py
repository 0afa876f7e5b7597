"""Put each query's nearest rows in their exact order: floats first, whole numbers at near-ties."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from algorithms.exact import in_whole_units
from algorithms.knn import NOMINAL_MISMATCH, whole_weights
from algorithms.model import Progress
from algorithms.nearest.screen import Screen, Shortlist
from algorithms.scaling import Scaling
from algorithms.table import Codes, Table


@dataclass(frozen=True, eq=False)
class Ranking:
    """Pairs of a query and a row, sorted by query, then by distance, then by row.

    Each query has its k nearest rows, all that tie with them, and perhaps a few more. Along its
    pairs, `levels` rises exactly where the distance does. Queries count from 0 in each ranking.
    """

    queries: Codes
    rows: Codes
    levels: Codes

    @cached_property
    def starts(self) -> Codes:
        """Where each query's pairs begin."""
        return np.flatnonzero(_changes(self.queries))


def rank(screen: Screen, queries: Table, k: int, own: Codes | None = None) -> Iterator[Ranking]:
    """A ranking for one block of queries after another. See `Screen.shortlists` for `own`."""
    for shortlist in screen.shortlists(queries, k, own):
        yield _settle(screen, queries, shortlist)


def reporting(
    rankings: Iterable[Ranking], queries: int, progress: Progress | None
) -> Iterator[Ranking]:
    done = 0
    for ranking in rankings:
        yield ranking
        done += len(ranking.starts)
        if progress:
            progress(done / queries)


def _settle(screen: Screen, table: Table, shortlist: Shortlist) -> Ranking:
    order = np.lexsort((shortlist.roughly, shortlist.queries))
    queries, rows = shortlist.queries, shortlist.rows[order]
    further = _changes(queries)
    further[1:] |= np.diff(shortlist.roughly[order]) > shortlist.slack[queries[1:]]

    # A pair is in doubt if floats cannot tell it from the one before it or the one after it.
    doubtful = np.flatnonzero(~(further & np.append(further[1:], True)))
    if len(doubtful) and not screen.is_exact:
        asking, near = queries[doubtful], rows[doubtful]
        distances = _whole_distances(screen.scaling, table, asking + shortlist.first, near)
        order = np.lexsort((near, distances, asking))
        rows[doubtful] = near[order]
        further[doubtful] |= _changes(distances[order])
    return Ranking(queries, rows, np.cumsum(further))


def _changes(values: NDArray[Any]) -> NDArray[np.bool_]:
    """True for the first value, and for each that differs from the one before."""
    return np.concatenate([[True], values[1:] != values[:-1]])


def _whole_distances(scaling: Scaling, table: Table, queries: Codes, rows: Codes) -> NDArray[Any]:
    """The exact squared distance of each pair, times one factor that makes them all whole."""
    train = scaling.train
    (queries, query_of), (rows, row_of) = _distinct(queries), _distinct(rows)
    asked, known = _numbers(table, queries, scaling.numeric), _numbers(train, rows, scaling.numeric)
    whole, units = in_whole_units(set().union(*asked.values(), *known.values()))
    weights, _ = whole_weights(scaling.weights)

    # numpy's own integers are much quicker than Python's, but wrap round if they grow too large.
    widest = 2 * max(units, *map(abs, whole.values()))
    kind = np.int64 if widest**2 * max(1, sum(weights)) < 2**63 else object
    totals = np.zeros(len(row_of), dtype=kind)
    for place, weight in enumerate(weights):
        if place in asked:
            here = np.array([whole[number] for number in asked[place]], dtype=kind)
            there = np.array([whole[number] for number in known[place]], dtype=kind)
            totals += weight * (here[query_of] - there[row_of]) ** 2
        else:
            differs = table.codes[queries, place][query_of] != train.codes[rows, place][row_of]
            totals[differs] += weight * NOMINAL_MISMATCH * units**2
    return totals


def _distinct(indexes: Codes) -> tuple[Codes, Codes]:
    """Each index once, and where each of the given ones stands among them."""
    occurs = np.bincount(indexes) > 0
    return np.flatnonzero(occurs), (np.cumsum(occurs) - 1)[indexes]


def _numbers(table: Table, rows: Codes, numeric: list[int]) -> dict[int, list[Any]]:
    return {
        place: [table.attributes[place].written[code] for code in table.codes[rows, place].tolist()]
        for place in numeric
    }
