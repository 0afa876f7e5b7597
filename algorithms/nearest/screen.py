"""Use floats to rule out the rows that are surely not among a query's k nearest."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from algorithms.knn import NOMINAL_MISMATCH
from algorithms.one_hot import indicators, occurring
from algorithms.scaling import Scaling
from algorithms.table import Codes, Floats, Table

# How many distances are held at once, whatever the number of queries.
_BLOCK = 2**20
# A column with more values than this, such as a name, is compared directly and not coded one-hot.
_MOST_INDICATORS = 64
# Far above the error of a distance in floats, as a share of the squares that it is made from.
_ROUNDING = 1e-10
_TINY, _HUGE = 1e-300, 1e300


@dataclass(frozen=True, eq=False)
class Shortlist:
    """Pairs of a query and a row that may be among its nearest, for a block of queries.

    Queries count from `first`. `roughly` is the squared distance, less a constant for each query.
    Two that differ by no more than their query's `slack` may be in either order, or equal.
    """

    first: int
    queries: Codes
    rows: Codes
    roughly: Floats
    slack: Floats


@dataclass(frozen=True, eq=False)
class Screen:
    scaling: Scaling

    @property
    def is_exact(self) -> bool:
        """With nominal values alone, every distance is a small whole number."""
        return not self.scaling.numeric

    def shortlists(self, queries: Table, k: int, own: Codes | None = None) -> Iterator[Shortlist]:
        """`own` names, for each query, a training row that it must do without."""
        train = self.scaling.train
        step = max(1, _BLOCK // len(train))
        points, lengths = self._points(queries)
        for first in range(0, len(queries), step):
            block = slice(first, first + step)
            roughly = self._distances(points[block], lengths[block], queries.codes[block])
            if own is not None:
                roughly[np.arange(len(roughly)), own[block]] = np.inf
            reach = _at_least_k_within(roughly, k)
            slack = self._slack(lengths[block], reach)
            pairs = np.flatnonzero(roughly <= (reach + slack)[:, None])
            yield Shortlist(first, *np.divmod(pairs, len(train)), roughly.ravel()[pairs], slack)

    def _distances(self, points: Floats, lengths: Floats, codes: Codes) -> Floats:
        """|q − x|² = |q|² − 2 q·x + |x|², and the first term is the same for every row x."""
        if self._terms is None or not (lengths < _HUGE).all():
            # Squares overflow. Calling every row equally near leaves it all to exact arithmetic.
            return np.zeros((len(points), len(self.scaling.train)))
        roughly = points @ self._terms
        for place in self._seen.keys() - self._coded:
            differs = codes[:, place, None] != self.scaling.train.codes[:, place]
            roughly += differs * roughly.dtype.type(NOMINAL_MISMATCH)
        return roughly

    def _slack(self, lengths: Floats, reach: Floats) -> Floats:
        if self.is_exact:
            return np.zeros_like(reach)
        # A number was rounded to a float before its centre was taken off, so centres add error.
        centres = np.square(self.scaling.centres * self.scaling.factors).sum()
        sizes = 2 * np.fmin(lengths, _HUGE) + abs(reach) + 10 * _ROUNDING * centres
        return np.asarray(_ROUNDING * sizes + _TINY)

    def _points(self, table: Table) -> tuple[NDArray[Any], Floats]:
        """Each row's coordinates followed by a 1, and its squared length."""
        parts = [indicators(table.codes[:, place], self._seen[place]) for place in self._coded]
        points: NDArray[Any] = np.vstack(
            [self.scaling.floats(table).T, *parts, np.ones(len(table), dtype=np.bool_)],
            dtype=np.float32 if self.is_exact else np.float64,
        )
        with np.errstate(over="ignore"):
            return points.T, np.einsum("ij,ij->j", points[:-1], points[:-1]).astype(np.float64)

    @cached_property
    def _terms(self) -> Floats | None:
        """A column for each training row x: −2x, followed by |x|². None if that overflows."""
        points, lengths = self._points(self.scaling.train)
        if not (lengths < _HUGE).all():
            return None
        return np.vstack([-2 * points.T[:-1], lengths], dtype=points.dtype)

    @cached_property
    def _seen(self) -> dict[int, Codes]:
        train = self.scaling.train
        nominal = [place for place, column in enumerate(train.attributes) if not column.numeric]
        return {place: occurring(train.codes[:, place]) for place in nominal}

    @cached_property
    def _coded(self) -> list[int]:
        return [place for place, seen in self._seen.items() if len(seen) <= _MOST_INDICATORS]


def _at_least_k_within(distances: Floats, k: int) -> Floats:
    """For each query, a distance that k rows reach: the k-th smallest, or a little more.

    Dealing the rows into many piles and keeping the nearest of each is quicker than selecting
    among them all, and seldom loses one of the k.
    """
    queries, rows = distances.shape
    piles = max(256, 8 * k)
    if rows >= 2 * piles:
        distances = distances[:, : rows - rows % piles].reshape(queries, -1, piles).min(axis=1)
    return np.partition(distances, k - 1, axis=1)[:, k - 1]
