"""Growing the tree, and collapsing the subtrees that put no training row right."""

from algorithms.trees.c45.choosing import Choice, Chooser
from algorithms.trees.c45.recursion import Recursive, run
from algorithms.trees.c45.sample import Sample
from algorithms.trees.nodes import Node

COLLAPSE_MARGIN = 0.001


def grow(sample: Sample, choice: Choice, chooser: Chooser) -> Node:
    """The tree whose root makes this choice."""
    root, _ = run(_grow(sample, choice, chooser))
    return root


def _grow(sample: Sample, choice: Choice, chooser: Chooser) -> Recursive[tuple[Node, float]]:
    """A subtree, and the training errors that it made before any of it was collapsed."""
    leaf = sample.leaf
    if not choice.best:
        return leaf, leaf.errors
    attribute, errors = choice.best[0].attribute, 0.0
    branches: dict[str | None, Node] = {}
    for value, part in sample.divide(attribute, choice.threshold):
        branches[value], its_errors = yield _grow(part, chooser.choose(part), chooser)
        errors += its_errors
    if errors >= leaf.errors - COLLAPSE_MARGIN:
        return leaf, errors
    return Node(leaf.weights, attribute, branches, choice.threshold, choice.tied), errors
