"""The rows at one node, each with the fraction of it that has come this far."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from algorithms.exact import Exact
from algorithms.splits import ABOVE, AT_MOST
from algorithms.table import MISSING, Codes, Floats, Table
from algorithms.trees.c45.measures import MARGIN
from algorithms.trees.nodes import Node


@dataclass(frozen=True, eq=False)
class Sample:
    table: Table
    rows: Codes
    weights: Floats

    @classmethod
    def of(cls, table: Table) -> Self:
        return cls(table, np.arange(len(table)), np.ones(len(table)))

    @property
    def labels(self) -> Codes:
        return self.table.label_codes[self.rows]

    @cached_property
    def leaf(self) -> Node:
        """The leaf that these rows would make."""
        by_class = np.bincount(self.labels, self.weights, len(self.table.classes))
        return Node(tuple(by_class.tolist()))

    def divide(self, attribute: int, threshold: Exact | None) -> Iterator[tuple[str, "Sample"]]:
        """The rows of each branch. There is a branch for every declared value, used or not.

        A row without the value goes down every branch that has rows, in the same proportions.
        """
        values, branches = self._branches(attribute, threshold)
        order = branches.argsort(kind="stable")
        rows, weights = self.rows[order], self.weights[order]
        missing, *ends = np.bincount(branches - MISSING, None, len(values) + 1).cumsum().tolist()
        known_weight = weights[missing:].sum() if missing else 0
        empty = Sample(self.table, rows[:0], weights[:0])
        for value, start, end in zip(values, [missing, *ends], ends, strict=False):
            its_rows, its_weights = rows[start:end], weights[start:end]
            if known_weight and (share := its_weights.sum() / known_weight) > MARGIN:
                its_rows = np.concatenate([its_rows, rows[:missing]])
                its_weights = np.concatenate([its_weights, share * weights[:missing]])
            yield value, Sample(self.table, its_rows, its_weights) if end > start else empty

    def _branches(self, attribute: int, threshold: Exact | None) -> tuple[tuple[str, ...], Codes]:
        """The names of the branches, and for each row the index of its branch or MISSING."""
        column, codes = self.table.attributes[attribute], self.table.codes[self.rows, attribute]
        if threshold is None:
            return column.values, codes
        above = column.floats[codes] > float(threshold)
        return (AT_MOST, ABOVE), np.where(codes == MISSING, MISSING, above)
