"""Growing many binary trees together, a whole level at a time.

A node takes the test that leaves the least weighted squared error in its two children. If a row's
target is 1 for its own class and 0 for the others, that error is the Gini impurity. So one grower
serves both for classes (bagging, forests) and for numbers (gradient boosting).
"""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import count
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from algorithms.ensembles.bins import Bins, distinct
from algorithms.table import Codes, Floats

NO_TEST = -1
# Merits this close differ only by rounding, which must not overrule "the earliest column wins".
_AS_GOOD = 1 - 1e-12

Draw: TypeAlias = Callable[[int], Codes]
"""Given a number of nodes, a row for each with the attributes that it may test."""


@dataclass(frozen=True, eq=False)
class Sample:
    """What the trees learn from: one *entry* for each row that each tree sees.

    The targets are class codes if `classes` says how many there are, and otherwise numbers.
    """

    tree_count: int
    trees: Codes
    rows: Codes
    weights: Floats
    targets: Codes | Floats
    classes: int | None = None


@dataclass(frozen=True, eq=False)
class Growth:
    """Nodes are numbered level by level, so the roots come first, and siblings are neighbours.

    `tests` has each node's bin, or NO_TEST for a leaf. `next_bins` has the bin that follows it
    among the node's rows, where the gap to cut in ends. `leaves` has the node of each entry.
    """

    tree_count: int
    tests: Codes
    next_bins: Codes
    leaves: Codes


def grow(bins: Bins, sample: Sample, max_depth: int | None, draw: Draw | None = None) -> Growth:
    """Split each node until its targets agree, its rows are alike or it lies at `max_depth`."""
    entries, nodes = np.arange(len(sample.rows)), sample.trees  # Nodes count within their level.
    leaves = nodes.copy()
    levels, above, width = [], 0, sample.tree_count
    for depth in count():
        if depth == max_depth or not (mixed := _in_mixed_node(sample, entries, nodes, width)).any():
            levels.append(np.full((2, width), NO_TEST))
            break
        entries, nodes = entries[mixed], nodes[mixed]
        levels.append(_choose_tests(bins, sample, entries, nodes, width, draw))
        tests = levels[-1][0]
        splits = tests != NO_TEST
        moving = splits[nodes]
        entries, nodes = entries[moving], nodes[moving]
        children_so_far = 2 * splits.cumsum()
        nodes = (children_so_far - 2)[nodes] + bins.fail(sample.rows[entries], tests[nodes])
        above, width = above + width, int(children_so_far[-1])
        leaves[entries] = above + nodes
    tests, next_bins = np.concatenate(levels, axis=1)
    return Growth(sample.tree_count, tests, next_bins, leaves)


def _in_mixed_node(sample: Sample, entries: Codes, nodes: Codes, width: int) -> NDArray[np.bool_]:
    """A node is mixed if some target in it differs from one picked at will."""
    targets = sample.targets[entries]
    picked = np.empty(width, dtype=targets.dtype)
    picked[nodes] = targets
    mixed = np.zeros(width, dtype=np.bool_)
    mixed[nodes[targets != picked[nodes]]] = True
    return mixed[nodes]


def _choose_tests(
    bins: Bins, sample: Sample, entries: Codes, nodes: Codes, width: int, draw: Draw | None
) -> Codes:
    """A node whose drawn attributes cannot split it gets to try them all."""
    rows = sample.rows[entries]
    if draw is None:
        return _best_tests(bins, sample, entries, nodes, width, bins.of_rows[rows])
    offered = bins.of_rows[rows[:, None], draw(width)[nodes]]
    chosen = _best_tests(bins, sample, entries, nodes, width, offered)
    if (stuck := (chosen[0] == NO_TEST)[nodes]).any():
        retried = _choose_tests(bins, sample, entries[stuck], nodes[stuck], width, draw=None)
        return np.where(chosen[0] == NO_TEST, retried, chosen)
    return chosen


def _best_tests(
    bins: Bins, sample: Sample, entries: Codes, nodes: Codes, width: int, offered: Codes
) -> Codes:
    """Two rows: each node's best test, and the bin after it. `offered` has each entry's bins."""
    # A candidate is a node together with a bin that occurs in it.
    size = len(bins)
    candidates, places = distinct(offered + (nodes * size)[:, None], width * size)
    owners = candidates // size
    tests = candidates - owners * size

    # The rows that pass fill a run of candidates, so their sums are differences of running sums.
    running = _running_sums(sample, entries, places, len(candidates))
    run_starts = candidates.searchsorted(candidates - tests + bins.run_start[tests])
    passed = running[:, 1:] - running.take(run_starts, axis=1)
    edges = running.take(owners.searchsorted(np.arange(width + 1)), axis=1)
    totals = (edges[:, 1:] - edges[:, :-1]) / offered.shape[1]  # Each attribute counted each row.
    merits = _merits(passed, totals.take(owners, axis=1) - passed)

    best = np.zeros(width)
    np.maximum.at(best, owners, merits)
    [as_good] = (merits >= (best * _AS_GOOD)[owners]).nonzero()
    earliest = np.full(width, len(tests))
    np.minimum.at(earliest, owners[as_good], as_good)
    padded: Codes = np.concatenate([tests, (NO_TEST, NO_TEST)])
    return padded.take(np.array([earliest, earliest + 1]))


def _running_sums(sample: Sample, entries: Codes, places: Codes, size: int) -> Floats:
    """Sums over the first 0, 1, 2, … candidates: a row of weights, then one for each target."""
    weights, targets, each = sample.weights[entries], sample.targets[entries], places.shape[1]
    sums = np.zeros((1 + (sample.classes or 1), 1 + size))
    if sample.classes:
        cells = (places + (targets * size)[:, None]).ravel()
        by_class = np.bincount(cells, weights.repeat(each), sample.classes * size)
        sums[1:, 1:] = by_class.reshape(sample.classes, size)
        sums[0] = sums[1:].sum(axis=0)
    else:
        sums[0, 1:] = np.bincount(places.ravel(), weights.repeat(each))
        sums[1, 1:] = np.bincount(places.ravel(), (weights * targets).repeat(each))
    return sums.cumsum(axis=1)


def _merits(passed: Floats, failed: Floats) -> Floats:
    """Squared error is Σ w·y² − (Σ w·y)² / Σ w, and a split changes only the second term.

    Weights count rows, so a side that weighs less than 1 is empty, and the test is ruled out.
    """
    gains = passed[1:] ** 2 / passed[0] + failed[1:] ** 2 / np.maximum(failed[0], 1)
    merits: Floats = gains.sum(axis=0)
    merits[failed[0] < 1] = -1
    return merits
