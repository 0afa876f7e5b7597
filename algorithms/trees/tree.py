"""A decision tree that has been learnt, by whichever method."""

from collections import deque
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from algorithms.model import Predictions, Queries
from algorithms.queries import as_table
from algorithms.table import Column
from algorithms.trees.nodes import SAME_WEIGHT, Node, walk
from algorithms.trees.routing import Routes
from algorithms.trees.text import outline


@dataclass(frozen=True, eq=False)
class Tree:
    """A row follows the tests from the root to a leaf, and gets that leaf's majority.

    A value that has no branch at a node gets that node's majority. With `mix_missing`, a missing
    value goes down all branches instead, shared out by their training weights, as in C4.5.
    """

    attributes: tuple[Column, ...]
    target: Column
    root: Node
    mix_missing: bool = False

    @property
    def classes(self) -> tuple[str, ...]:
        return self.target.values

    @property
    def size(self) -> int:
        """The number of nodes, leaves included."""
        return sum(1 for _ in walk(self.root))

    @property
    def leaves(self) -> int:
        return sum(visit.node.is_leaf for visit in walk(self.root))

    @property
    def depth(self) -> int:
        """The number of tests on the longest path."""
        return max(visit.depth for visit in walk(self.root))

    @cached_property
    def routes(self) -> Routes:
        return Routes.of(self.root, self.attributes)

    def predict(self, queries: Queries) -> Predictions:
        """The scores are class frequencies. A tie is one of classes, or of splits on the way."""
        table = as_table(queries, self.attributes)
        frequencies = self.routes.distributions()
        tied_splits = np.array([node.tied and not node.is_leaf for node in self.routes.nodes])
        scores = np.zeros((len(table), len(self.classes)))
        tied = np.zeros(len(table), dtype=np.bool_)
        for came, stopped in self.routes.descend(table, self.mix_missing):
            tied[came.rows[tied_splits[came.nodes]]] = True
            np.add.at(scores, stopped.rows, stopped.shares[:, None] * frequencies[stopped.nodes])
        winners = scores >= scores.max(axis=1, keepdims=True) - SAME_WEIGHT
        tied |= winners.sum(axis=1) > 1
        return Predictions(self.classes, winners.argmax(axis=1), tied, scores)

    def describe(self) -> str:
        """A line for each branch. A leaf shows its class, and (rows/errors) in training."""
        lines = outline(self.root, self.attributes, self.classes)
        return "\n".join([*lines, "", f"Leaves: {self.leaves}. Nodes: {self.size}."])

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle and deepcopy would recurse through the nodes, so they get them as a list."""
        flat = [(replace(node, branches={}), list(node.branches)) for node in self.routes.nodes]
        return _rebuild, (self.attributes, self.target, flat, self.mix_missing)


def _rebuild(
    attributes: tuple[Column, ...],
    target: Column,
    flat: list[tuple[Node, list[str | None]]],
    mix_missing: bool,
) -> Tree:
    """Going backwards through the levels, a node's children are the oldest without a parent."""
    orphans: deque[Node] = deque()
    for node, values in reversed(flat):
        children = [orphans.popleft() for _ in values]
        orphans.append(replace(node, branches=dict(zip(values, children[::-1], strict=True))))
    return Tree(attributes, target, orphans.pop(), mix_missing)
