"""A tree as Python source that needs only the standard library, and predicts the same.

Names and values enter the source only through `repr`, so none of them can become code.
"""

from collections.abc import Iterator
from itertools import count

from algorithms.splits import AT_MOST
from algorithms.trees.nodes import SAME_WEIGHT, Node, walk
from algorithms.trees.text import in_full
from algorithms.trees.tree import Tree

# Python refuses to nest 100 blocks, and people give up sooner.
MAX_NESTING = 30

_HEADER = '''"""A decision tree. Call predict(row) with a value or None for each of ATTRIBUTES."""
'''

_COMPARING = '''
def at_most(value, threshold):
    """Numbers are compared as written, free of binary rounding."""
    return value is not None and Fraction(str(value)) <= Fraction(threshold)


def above(value, threshold):
    return value is not None and not at_most(value, threshold)
'''

_LOOKING_UP = f"""
def predict(row):
    scores = [0.0] * len(CLASSES)
    waiting = [(0, 1.0)]
    while waiting:
        number, share = waiting.pop()
        _, frequencies, attribute, threshold, branches = NODES[number]
        value = row[attribute] if branches else None
        if value is not None and threshold is not None:
            value = "<=" if Fraction(str(value)) <= Fraction(threshold) else ">"
        if value in branches:
            waiting.append((branches[value], share))
        elif value is None and branches and MIX_MISSING:
            weights = {{child: NODES[child][0] for child in branches.values()}}
            total = sum(weights.values())
            waiting += [(child, share * weight / total) for child, weight in weights.items()]
        else:
            scores = [score + share * part for score, part in zip(scores, frequencies)]
    enough = max(scores) - {SAME_WEIGHT}
    return next(label for label, score in zip(CLASSES, scores) if score >= enough)
"""


def as_python(tree: Tree) -> str:
    """Nested ifs, or a list of nodes if the tree is too deep for that or mixes its branches."""
    lines = [_HEADER]
    listed = tree.mix_missing or tree.depth > MAX_NESTING
    compares = any(node.threshold is not None for node in tree.routes.nodes)
    if listed or compares:
        lines.append("from fractions import Fraction\n")
    lines.append(f"ATTRIBUTES = {[column.name for column in tree.attributes]!r}")
    if listed:
        lines += [*_node_list(tree), "", _LOOKING_UP]
    else:
        lines += ["", *([_COMPARING] if compares else []), "", *_nested_ifs(tree), ""]
    return "\n".join(lines)


def _nested_ifs(tree: Tree) -> Iterator[str]:
    """Each block ends by returning its node's majority, for the values without a branch."""
    yield "def predict(row):"
    endings: list[str] = []
    for _, parent, value, depth, voter in walk(tree.root):
        yield from reversed(endings[depth:])
        if parent:
            name = tree.attributes[parent.attribute].name
            yield f"{'    ' * depth}if {_test(parent, value)}:  # {name!r}"
        endings[depth:] = [f"{'    ' * (depth + 1)}return {tree.classes[voter.majority]!r}"]
    yield from reversed(endings)


def _test(node: Node, value: str | None) -> str:
    cell = f"row[{node.attribute}]"
    if value is None:
        return f"{cell} is None"
    if node.threshold is None:
        return f"{cell} == {value!r}"
    return f"{'at_most' if value == AT_MOST else 'above'}({cell}, {in_full(node.threshold)!r})"


def _node_list(tree: Tree) -> Iterator[str]:
    yield f"CLASSES = {list(tree.classes)!r}"
    yield f"MIX_MISSING = {tree.mix_missing}"
    yield "# Training weight, class frequencies, attribute, threshold, and where each branch leads."
    yield "NODES = ["
    numbers = count(1)
    for node, shares in zip(tree.routes.nodes, tree.routes.distributions().tolist(), strict=True):
        threshold = None if node.threshold is None else in_full(node.threshold)
        branches = {value: next(numbers) for value in node.branches}
        yield f"    {(float(node.weight), shares, int(node.attribute), threshold, branches)!r},"
    yield "]"
