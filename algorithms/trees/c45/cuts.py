"""Where C4.5 cuts a numeric attribute."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from algorithms.exact import Exact, exact
from algorithms.table import MISSING, Floats, Table
from algorithms.trees.c45.measures import MARGIN, at_least, beats, first_best, gain, n_log_n
from algorithms.trees.c45.sample import Sample

SMALLEST_GAP = 1e-5
SIDE_SHARE = 0.1
SIDE_CAP = 25

# So many values on each side of a threshold show how finely the attribute is measured there.
_NEARBY = 8
_MARGIN_PLACES, _MOST_PLACES = 6, 12

# Attributes are scanned together, as many as fit in the processor's cache.
_CELLS_AT_ONCE = 16_000


class Cut(NamedTuple):
    """An attribute's best cut, between `low` and `high`, and the weight on either side of it.

    `penalty` is what it costs to say which of the possible cuts this is. It has been taken off
    `gain` already, so that an attribute does not win merely by having many cuts to choose from.
    """

    attribute: int
    low: float
    high: float
    sides: tuple[float, float]
    gain: float
    penalty: float
    tied: bool


def best_cuts(sample: Sample, attributes: Sequence[int], min_rows: int) -> Iterator[Cut]:
    """The cut with the highest gain for each attribute, if any gain is left after the penalty."""
    step = max(1, _CELLS_AT_ONCE // len(sample.rows))
    for start in range(0, len(attributes), step):
        yield from _scan(sample, attributes[start : start + step], min_rows)


def _scan(sample: Sample, attributes: Sequence[int], min_rows: int) -> Iterator[Cut]:
    """Each array has a line for each attribute, with the rows sorted by it and NaN last."""
    values = sample.table.floats[sample.rows[:, None], attributes].T.copy()
    order = values.argsort(axis=1)
    values = np.take_along_axis(values, order, axis=1)
    known = ~np.isnan(values)
    weights, labels = sample.weights[order] * known, sample.labels[order]
    below, total = weights.cumsum(axis=1), sample.leaf.weight

    # A cut after the last row leaves all rows together, so the last column is the state before.
    bits = n_log_n(below) + n_log_n(below[:, -1:] - below)
    for label in np.flatnonzero(sample.leaf.weights):
        of_class = (weights * (labels == label)).cumsum(axis=1)
        bits -= n_log_n(of_class) + n_log_n(of_class[:, -1:] - of_class)
    allowed = _allowed(values, below, len(sample.table.classes), min_rows)
    gains = gain(bits[:, -1:] - bits[:, :-1], below[:, -1:], total) * allowed

    penalties = np.log2(np.maximum(allowed.sum(axis=1), 1)) / total
    tops = gains.max(axis=1)
    rivals = (gains >= tops[:, None] - 2 * MARGIN).sum(axis=1) - 1
    for line in np.flatnonzero(beats(tops, penalties)).tolist():
        place = first_best(gains[line]) if rivals[line] else gains[line].argmax()
        low, high = values[line, place : place + 2].tolist()
        sides = below.item(line, place), below.item(line, -1) - below.item(line, place)
        best, penalty = gains.item(line, place), penalties.item(line)
        tied = bool(rivals[line] and at_least(gains[line], best).sum() > 1)
        if beats(best, penalty):
            yield Cut(attributes[line], low, high, sides, best - penalty, penalty, tied)


def _allowed(values: Floats, below: Floats, classes: int, min_rows: int) -> NDArray[np.bool_]:
    """Which gaps are wide enough, and leave enough weight on both sides."""
    below, known = below[:, :-1], below[:, -1:]
    share = SIDE_SHARE * known / classes
    least = np.where(at_least(min_rows, share), min_rows, np.minimum(share, SIDE_CAP))
    wide = values[:, :-1] + SMALLEST_GAP < values[:, 1:]
    allowed: NDArray[np.bool_] = wide & at_least(np.minimum(below, known - below), least)
    return allowed


class Thresholds:
    """C4.5 names a cut by a value that occurs in training, at whichever node."""

    def __init__(self, table: Table, attribute: int) -> None:
        self._column, codes = table.attributes[attribute], table.codes[:, attribute]
        self._codes, self._first_rows = np.unique(codes[codes != MISSING], return_index=True)
        self._values = self._column.floats[self._codes]

    def of(self, cut: Cut, sample: Sample) -> Exact:
        """The largest training value that does not exceed the cut's midpoint."""
        middle = cut.low / 2 + cut.high / 2
        middle = middle if middle < cut.high else cut.low
        end = int(self._values.searchsorted(middle, side="right"))
        while end < len(self._values) and at_least(middle, self._values[end]):
            end += 1
        past_margin = int(self._values.searchsorted(self._values[end - 1] + 2 * MARGIN))
        nearby = self._values[max(0, end - _NEARBY) : max(end + _NEARBY, past_margin)]
        places = _decimal_places(nearby.tolist())
        if places < _MARGIN_PLACES:
            return exact(self._column.value(self._codes[end - 1]))
        # Of values that count as equal, the one from the earliest row is taken.
        by_row = self._first_rows[:end].argsort()
        place = by_row[first_best(self._values[by_row])]
        threshold = _with_margin(self._column.value(self._codes[place]), places)
        # Rounding can leave no row at or below it, and the same cut would be made for ever.
        cuts_off = sample.table.floats[sample.rows, cut.attribute] <= float(threshold)
        return threshold if cuts_off.any() else exact(cut.low)


def _decimal_places(values: Sequence[float]) -> int:
    """How many it takes to write them all, counting no further than `_MOST_PLACES`."""
    fitting = (n for n in range(_MOST_PLACES) if all(x == round(x, n) for x in values))
    return next(fitting, _MOST_PLACES)


def _with_margin(threshold: Exact, places: int) -> Exact:
    """J48's <= admits values within the margin, but a tree's tests are exact.

    So where values have six or more decimals, the margin is written into the threshold: it
    becomes the last number with as many `places` that J48 admits.
    """
    edge = threshold + exact(MARGIN)
    inside = [edge, *(edge - Fraction(1, 10**n) for n in (places, min(places, 9))), threshold]
    return next(value for value in inside if at_least(float(threshold), float(value)))
