"""Grown trees, kept in flat arrays so that all queries can walk down all trees together."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from algorithms.ensembles.bins import Bins
from algorithms.ensembles.grower import NO_TEST, Growth
from algorithms.table import Codes, Floats, Table

LEAF = -1


@dataclass(frozen=True, eq=False)
class Grove:
    """A node sends a row to its `child` if low <= value <= high, and else to the node after that.

    `roots` has an entry for each tree, and the other arrays have one for each node.
    """

    roots: Codes
    attribute: Codes
    low: Floats
    high: Floats
    child: Codes

    @classmethod
    def of(cls, table: Table, bins: Bins, growths: Sequence[Growth]) -> Self:
        """Join the growths, numbering their nodes one after another."""
        tests = np.concatenate([growth.tests for growth in growths])
        next_bins = np.concatenate([growth.next_bins for growth in growths])
        is_root = np.concatenate([np.arange(len(g.tests)) < g.tree_count for g in growths])
        # The other nodes come in pairs, in the order of their parents.
        child = np.full(len(tests), LEAF)
        child[tests != NO_TEST] = np.flatnonzero(~is_root)[::2]

        values = _values(table, bins)
        numeric, value = bins.numeric[tests], values[tests]
        low = np.where(numeric, -np.inf, value)
        high = np.where(numeric, _midpoints(value, values[next_bins]), value)
        return cls(np.flatnonzero(is_root), bins.attribute[tests], low, high, child)

    def leaves(self, numbers: Floats) -> Codes:
        """The leaf that each query reaches, with a row per query and a column per tree."""
        reached = np.tile(self.roots, len(numbers))
        [walking] = (self.child[reached] != LEAF).nonzero()
        while len(walking):
            nodes = reached[walking]
            values = numbers[walking // len(self.roots), self.attribute[nodes]]
            nodes = self.child[nodes] + ((values < self.low[nodes]) | (values > self.high[nodes]))
            reached[walking] = nodes
            walking = walking[self.child[nodes] != LEAF]
        return reached.reshape(len(numbers), len(self.roots))

    def describe(self, names: Sequence[str]) -> str:
        inner = self.child != LEAF
        uses = np.bincount(self.attribute[inner], minlength=len(names))
        ranked = [f"{names[a]} ({uses[a]:,})" for a in (-uses).argsort(stable=True)[:5] if uses[a]]
        return (
            f"Leaves per tree: {(~inner).sum() / len(self.roots):.1f} on average\n"
            f"Tested most often: {', '.join(ranked) or 'nothing'}"
        )


def _values(table: Table, bins: Bins) -> Floats:
    """Each bin's number, or its code if nominal."""
    values = np.empty(len(bins))
    values[bins.of_rows] = table.floats
    return np.where(bins.numeric, values, bins.code)


def _midpoints(low: Floats, high: Floats) -> Floats:
    """In floats, half of 0.1 + 0.7 is less than 0.4. A nudge lets the midpoint as written pass."""
    middle = low / 2 + high / 2 + 2 * np.spacing(np.maximum(abs(low), abs(high)))
    return np.where(middle < high, middle, low)
