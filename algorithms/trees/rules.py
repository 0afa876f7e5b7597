"""A tree as if-then rules: one for each leaf, from the tests on the way to it."""

from dataclasses import dataclass

from algorithms.splits import AT_MOST
from algorithms.trees.nodes import walk
from algorithms.trees.places import Condition
from algorithms.trees.text import printable
from algorithms.trees.tree import Tree


@dataclass(frozen=True)
class Rule:
    """`rows` and `errors` are from training."""

    conditions: tuple[Condition, ...]
    label: str
    rows: float
    errors: float

    def __str__(self) -> str:
        conditions = " AND ".join(map(str, self.conditions))
        return (f"IF {conditions} THEN " if conditions else "OTHERWISE ") + printable(self.label)


def as_rules(tree: Tree, *, complete: bool = False) -> list[Rule]:
    """The leaves' rules, of which at most one applies to any row.

    With `complete`, rules for values without a branch follow, and the first rule that applies
    counts. They cannot share a missing value among branches, as a C4.5 tree does.
    """
    leaves: list[Rule] = []
    fallbacks: list[Rule] = []
    # The conditions at each depth of the present path. A later cut replaces a looser one.
    path: list[dict[tuple[int, str | None], Condition]] = [{}]
    for node, parent, value, depth, voter in walk(tree.root):
        if parent:
            condition = Condition(tree.attributes[parent.attribute].name, value, parent.threshold)
            key = (parent.attribute, value)
            tightest = _tighter(path[depth - 1].get(key, condition), condition)
            path[depth:] = [{**path[depth - 1], key: tightest}]
        conditions = tuple(path[depth].values())
        rule = Rule(conditions, tree.classes[voter.majority], node.weight, node.errors)
        (leaves if node.is_leaf else fallbacks).append(rule)
    return leaves + fallbacks[::-1] if complete else leaves


def _tighter(old: Condition, new: Condition) -> Condition:
    if old.threshold is None or new.threshold is None:
        return new
    return new if (new.threshold < old.threshold) == (new.value == AT_MOST) else old
