"""Sending many rows down a tree at once, one level at a time."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from algorithms.splits import ABOVE, AT_MOST
from algorithms.table import MISSING, Codes, Column, Floats, Table
from algorithms.trees.nodes import Node

NOWHERE = -1
_SIDES: dict[str | None, int] = {AT_MOST: 0, ABOVE: 1, None: MISSING}


class Arrivals(NamedTuple):
    """So much of each of these rows has come to each of these nodes."""

    rows: Codes
    nodes: Codes
    shares: Floats

    def where(self, picked: NDArray[np.bool_] | Codes) -> "Arrivals":
        return Arrivals(self.rows[picked], self.nodes[picked], self.shares[picked])

    def joined(self, others: "Arrivals") -> "Arrivals":
        return Arrivals._make(map(np.concatenate, zip(self, others, strict=True)))


@dataclass(frozen=True, eq=False)
class Routes:
    """A tree as arrays. Nodes are numbered level by level, so siblings are neighbours.

    A branch's key is `parent * stride + code`, where the code is that of its nominal value, 0 or 1
    for a side of a threshold, or MISSING. `keys` is sorted, and `targets` has where each leads.
    """

    nodes: list[Node]
    parents: Codes
    attributes: Codes
    thresholds: Floats
    weights: Floats
    stride: int
    keys: Codes
    targets: Codes

    @classmethod
    def of(cls, root: Node, columns: tuple[Column, ...]) -> Self:
        codes = [_SIDES if column.numeric else _codes_of(column) for column in columns]
        # Room for the missing value, and for one code that stands for all unseen values.
        stride = max(map(len, codes)) + 1
        nodes, parents, keys = [root], [NOWHERE], [MISSING - 1]
        for number, node in enumerate(nodes):
            for value, child in node.branches.items():
                nodes.append(child)
                parents.append(number)
                keys.append(number * stride + codes[node.attribute][value])
        targets = np.argsort(keys)
        return cls(
            nodes,
            np.array(parents),
            np.array([node.attribute if node.branches else NOWHERE for node in nodes]),
            np.array([np.nan if n.threshold is None else float(n.threshold) for n in nodes]),
            np.array([node.weights for node in nodes], dtype=np.float64),
            stride,
            np.array(keys)[targets],
            targets,
        )

    def descend(self, table: Table, mix_missing: bool) -> Iterator[tuple[Arrivals, Arrivals]]:
        """For each level, the rows that come to it and those of them that get no further."""
        size = len(table)
        here = Arrivals(np.arange(size), np.zeros(size, dtype=np.intp), np.ones(size))
        while len(here.rows):
            codes = self._outcomes(table, here)
            keys = here.nodes * self.stride + codes
            found = self.keys.searchsorted(keys, side="right") - 1
            stops = self.keys[found] != keys
            onward = Arrivals(here.rows, self.targets[found], here.shares).where(~stops)
            if mix_missing:
                mixed = stops & (codes == MISSING) & (self.attributes[here.nodes] != NOWHERE)
                if mixed.any():
                    stops &= ~mixed
                    onward = onward.joined(self._share_out(here.where(mixed)))
            yield here, here.where(stops)
            here = onward

    def _outcomes(self, table: Table, here: Arrivals) -> Codes:
        """The code of the branch that each row asks for. At a leaf it finds none."""
        attributes, thresholds = self.attributes[here.nodes], self.thresholds[here.nodes]
        codes = table.codes[here.rows, attributes]
        outcomes: Codes = np.minimum(codes, self.stride - 2)
        cut = ((codes != MISSING) & ~np.isnan(thresholds)).nonzero()[0]
        if len(cut):
            numbers = table.floats[here.rows[cut], attributes[cut]]
            outcomes[cut] = numbers > thresholds[cut]
            # Only where the floats are equal can rounding have hidden the answer.
            close = cut[numbers == thresholds[cut]]
            pairs = list(zip(here.nodes[close].tolist(), codes[close].tolist(), strict=True))
            above = {pair: self._is_above(table, *pair) for pair in set(pairs)}
            outcomes[close] = [above[pair] for pair in pairs]
        return outcomes

    def _is_above(self, table: Table, number: int, code: int) -> bool:
        node = self.nodes[number]
        return bool(table.attributes[node.attribute].value(code) > node.threshold)

    def _share_out(self, here: Arrivals) -> Arrivals:
        """Each row in every non-empty branch of its node, by the branches' training weights."""
        first = self.parents.searchsorted(here.nodes)
        counts = self.parents.searchsorted(here.nodes, side="right") - first
        source = np.repeat(np.arange(len(counts)), counts)
        children = np.arange(len(source)) + (first - counts.cumsum() + counts)[source]
        weights = self.weights[children].sum(axis=1)
        shares = here.shares[source] * weights / np.bincount(source, weights)[source]
        return Arrivals(here.rows[source], children, shares).where(weights > 0)

    def distributions(self) -> Floats:
        """Each node's class frequencies. An empty node has its parent's."""
        weights = self.weights.copy()
        for empty in np.flatnonzero(~weights.any(axis=1)):
            weights[empty] = weights[self.parents[empty]]
        frequencies: Floats = weights / weights.sum(axis=1, keepdims=True)
        return frequencies


def _codes_of(column: Column) -> dict[str | None, int]:
    return {value: code for code, value in enumerate((None, *column.values), start=MISSING)}
