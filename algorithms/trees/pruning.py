"""Reduced-error pruning: let rows that the tree has not learnt from decide what it keeps.

From the bottom up, turn a test into a leaf unless that makes more errors on those rows.
"""

from dataclasses import dataclass, replace

import numpy as np

from algorithms.queries import as_table
from algorithms.table import Floats, Table
from algorithms.trees.nodes import SAME_WEIGHT, Node
from algorithms.trees.places import Place
from algorithms.trees.tree import Tree


@dataclass(frozen=True)
class PruningStep:
    """Prune or keep, at one test. As a leaf it would give `label`, its majority in training.

    The errors are on the validation rows that come here, and `errors_if_kept` counts the pruning
    already done below. They are whole numbers, unless the tree shares out missing values.
    """

    place: Place
    label: str
    rows: float
    errors_if_kept: float
    errors_if_pruned: float

    @property
    def tied(self) -> bool:
        return abs(self.errors_if_pruned - self.errors_if_kept) <= SAME_WEIGHT

    @property
    def pruned(self) -> bool:
        """A tie goes to the smaller tree."""
        return self.tied or self.errors_if_pruned < self.errors_if_kept


@dataclass(frozen=True)
class Pruning:
    """The pruned tree, and a step for each test of the given one, deepest first."""

    tree: Tree
    steps: tuple[PruningStep, ...]


def prune(tree: Tree, validation: Table) -> Pruning:
    """The smallest of the pruned trees that make the fewest errors on the validation rows."""
    validation.require_labels()
    nodes, parents = list(tree.routes.nodes), tree.routes.parents.tolist()
    came, stopped = _count(tree, validation)
    frequencies = tree.routes.distributions()
    answers = (frequencies >= frequencies.max(axis=1, keepdims=True) - SAME_WEIGHT).argmax(axis=1)
    if_pruned, if_kept = (
        (counts.sum(axis=1) - counts[np.arange(len(nodes)), answers]).tolist()
        for counts in (came, stopped)
    )
    places, first_child = _places(tree)
    steps = []
    for number in sorted(range(len(nodes)), key=lambda number: -places[number].depth):
        node, errors = nodes[number], if_pruned[number]
        if not node.is_leaf:
            label, rows = tree.classes[answers[number]], float(came[number].sum())
            steps.append(step := PruningStep(places[number], label, rows, if_kept[number], errors))
            if step.pruned:
                nodes[number] = Node(node.weights)
            else:
                children = {v: nodes[n] for n, v in enumerate(node.branches, first_child[number])}
                nodes[number], errors = replace(node, branches=children), if_kept[number]
        if number:
            if_kept[parents[number]] += errors
    return Pruning(replace(tree, root=nodes[0]), tuple(steps))


def _count(tree: Tree, validation: Table) -> tuple[Floats, Floats]:
    """By node and class, the rows that come there and those that get no further.

    The last column is for classes that training never saw.
    """
    code_of = {label: code for code, label in enumerate(tree.classes)}
    codes = np.array([code_of.get(label, len(code_of)) for label in validation.classes])
    labels = codes[validation.label_codes]
    counts = np.zeros((2, len(tree.routes.nodes), len(code_of) + 1))
    for level in tree.routes.descend(as_table(validation, tree.attributes), tree.mix_missing):
        for total, arrivals in zip(counts, level, strict=True):
            np.add.at(total, (arrivals.nodes, labels[arrivals.rows]), arrivals.shares)
    return counts[0], counts[1]


def _places(tree: Tree) -> tuple[list[Place], list[int]]:
    """Each node's place and the number of its first child, in the numbering of `Routes`."""
    places, first_child = [Place()], []
    for number, node in enumerate(tree.routes.nodes):
        first_child.append(len(places))
        name = tree.attributes[node.attribute].name
        places += [places[number].down(name, value, node.threshold) for value in node.branches]
    return places, first_child
