"""Pruning from the leaves up. Each node stays, becomes a leaf, or yields to its heaviest branch."""

from dataclasses import dataclass
from math import inf
from typing import TypeAlias

from algorithms.trees.c45.estimates import Decision, Verdict, estimate_leaf, z_score
from algorithms.trees.c45.measures import at_least
from algorithms.trees.c45.recursion import Recursive, run
from algorithms.trees.c45.sample import Sample
from algorithms.trees.nodes import Node

Path: TypeAlias = tuple[tuple[Node, str], ...]
"""The tests on the way from the root, each with the branch taken."""

Costed: TypeAlias = tuple[Node, float]
"""A subtree, and the errors expected of it."""


@dataclass(frozen=True, eq=False)
class Step:
    """The decision on one node, whose branches have been pruned already."""

    path: Path
    node: Node
    decision: Decision


class Pruner:
    """Keeps a record of its decisions in `steps`."""

    def __init__(self, confidence: float, raising: bool) -> None:
        z_score(confidence)  # Refuses a bad confidence before any tree is grown.
        self._confidence, self._raising = confidence, raising
        self.steps: list[Step] = []

    def prune(self, root: Node, sample: Sample) -> Node:
        """`sample` has the rows that the tree was grown from."""
        pruned, _ = run(self._prune(root, sample, ()))
        return pruned

    def _prune(self, node: Node, sample: Sample, path: Path) -> Recursive[Costed]:
        as_leaf = estimate_leaf(sample.leaf.weights, self._confidence)
        if node.is_leaf:
            return sample.leaf, as_leaf.expected

        branches: dict[str | None, Node] = {}
        as_subtree = 0.0
        for value, part in sample.divide(node.attribute, node.threshold):
            below = (*path, (node, value))
            branches[value], expected = yield self._prune(node.branches[value], part, below)
            as_subtree += expected
        node = Node(sample.leaf.weights, node.attribute, branches, node.threshold, node.tied)

        heaviest = _heaviest_branch(node)
        raised = self._expected_errors(heaviest, sample) if self._raising else inf
        decision = Decision(as_leaf, as_subtree, raised)
        self.steps.append(Step(path, node, decision))
        match decision.verdict:
            case Verdict.PRUNE:
                return sample.leaf, as_leaf.expected
            case Verdict.RAISE:
                return (yield self._prune(heaviest, sample, path))
            case Verdict.KEEP:
                return node, as_subtree

    def _expected_errors(self, subtree: Node, sample: Sample) -> float:
        """If these rows went through the subtree, and each leaf took its new majority."""
        expected, waiting = 0.0, [(subtree, sample)]
        while waiting:
            node, sample = waiting.pop()
            if node.is_leaf:
                expected += estimate_leaf(sample.leaf.weights, self._confidence).expected
            else:
                parts = sample.divide(node.attribute, node.threshold)
                waiting += [(node.branches[value], part) for value, part in parts if len(part.rows)]
        return expected


def _heaviest_branch(node: Node) -> Node:
    """The last one, on a tie."""
    heaviest, *others = node.branches.values()
    for child in others:
        if at_least(child.weight, heaviest.weight):
            heaviest = child
    return heaviest
