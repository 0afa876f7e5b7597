"""The working behind a greedy tree: at each test, the exact score of every attribute."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from algorithms.criteria import Criterion
from algorithms.splits import Choice, choose_split
from algorithms.table import Table
from algorithms.trees.admissible import branch_rows
from algorithms.trees.nodes import Node
from algorithms.trees.places import Place
from algorithms.trees.tree import Tree


@dataclass(frozen=True)
class GrowthStep:
    """`choice` compares the attributes that tell `rows` apart. `node` took its first best split."""

    place: Place
    rows: Table
    choice: Choice
    node: Node


def growth_steps(
    table: Table, tree: Tree, criterion: Criterion | str = Criterion.GAIN
) -> Iterator[GrowthStep]:
    """The steps, from the top down, of a tree that was grown on this table by this criterion."""
    waiting = [(Place(), table, tree.root)] if tree.root.branches else []
    while waiting:
        place, rows, node = waiting.pop()
        varying = np.flatnonzero((rows.codes != rows.codes[0]).any(axis=0)).tolist()
        choice = choose_split(rows, criterion, varying)
        yield GrowthStep(place, rows, choice, node)
        for value, child in reversed(list(node.branches.items())):
            if not child.is_leaf:
                below = place.down(table.names[node.attribute], value, node.threshold)
                part = rows.subset(branch_rows(rows, choice.best_splits[0], value))
                waiting.append((below, part, child))
