"""What a decision tree is made of.

>>> sunny = Node((0, 3))
>>> root = Node((4, 3), attribute=0, branches={"rain": Node((4, 0)), "sun": sunny})
>>> [(visit.depth, visit.value, visit.node.majority) for visit in walk(root)]
[(0, None, 0), (1, 'rain', 0), (1, 'sun', 1)]

A tree can be as deep as its table is long, so nothing here or around it recurses.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from algorithms.exact import Exact

# Shares of rows are floats, so two sums of them that are this close count as equal.
SAME_WEIGHT = 1e-9


@dataclass(frozen=True, eq=False, slots=True)
class Node:
    """A test of the attribute with the index `attribute`, or a leaf if there are no branches.

    `weights` has the training rows of each class that came here, perhaps in fractions. A node
    that no row came to answers as its parent does. A branch is keyed by a nominal value, by
    AT_MOST or ABOVE the `threshold`, or by None if missing values have a branch of their own.
    `tied` says that another split was as good as this one.
    """

    weights: tuple[float, ...]
    attribute: int = -1
    branches: Mapping[str | None, "Node"] = field(default_factory=dict, repr=False)
    threshold: Exact | None = None
    tied: bool = False

    @property
    def is_leaf(self) -> bool:
        return not self.branches

    @property
    def weight(self) -> float:
        return sum(self.weights)

    @property
    def majority(self) -> int:
        """The index of the heaviest class, the first one on a tie."""
        enough = max(self.weights) - SAME_WEIGHT * self.weight
        return next(code for code, weight in enumerate(self.weights) if weight >= enough)

    @property
    def errors(self) -> float:
        """The training weight that would be misclassified if this were a leaf."""
        return self.weight - max(self.weights)


class Visit(NamedTuple):
    """A node, and the branch `value` of `parent` that leads to it.

    `voter` is the node whose weights answer here: this one, or if it is empty, the nearest
    above it that is not.
    """

    node: Node
    parent: Node | None
    value: str | None
    depth: int
    voter: Node


def walk(root: Node) -> Iterator[Visit]:
    """Each node before its children, in the order in which a tree is printed."""
    waiting = [Visit(root, None, None, 0, root)]
    while waiting:
        yield (visit := waiting.pop())
        node, _, _, depth, voter = visit
        for value, child in reversed(list(node.branches.items())):
            waiting.append(
                Visit(child, node, value, depth + 1, child if any(child.weights) else voter)
            )
