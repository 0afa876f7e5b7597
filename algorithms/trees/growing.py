"""Growing a tree greedily: take a best split, then do the same in each branch.

>>> rows = [["sun", 30, "no"], ["sun", 20, "yes"], ["rain", 20, "no"], ["rain", 21, "no"]]
>>> tree = id3(Table.from_rows(["sky", "heat", "play"], rows))
>>> tree.predict([["sun", 18], ["rain", 18]]).labels
['yes', 'no']

The nodes of one level do not depend on each other, so they are all split in one step.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from algorithms.criteria import Criterion
from algorithms.exact import Number
from algorithms.model import Progress
from algorithms.splits import ABOVE, AT_MOST, Threshold
from algorithms.table import MISSING, Codes, Column, Table
from algorithms.trees.nodes import Node
from algorithms.trees.screening import Contender, best_splits, blocks_of
from algorithms.trees.stopping import Stopping
from algorithms.trees.tree import Tree


class _Bud(NamedTuple):
    """A leaf that may yet be split: `branches[value]`.

    Its rows are those of the node `parent`, one level up, whose code for `attribute` lies
    between `lowest` and `highest`.
    """

    branches: dict[str | None, Node]
    value: str | None
    parent: int = 0
    attribute: int = 0
    lowest: int = MISSING
    highest: int = MISSING


def id3(table: Table) -> Tree:
    """Split by the highest gain, even if it is zero, until no leaf can be made purer."""
    return grow_tree(table, criterion=Criterion.GAIN)


def grow_tree(
    table: Table,
    criterion: Criterion | str = Criterion.GAIN,
    *,
    max_depth: int | None = None,
    min_rows: int = 2,
    min_improvement: Number = 0,
    progress: Progress | None = None,
) -> Tree:
    """The greedy tree that takes the earliest column, and its lowest cut, wherever splits tie.

    A threshold lies midway between two values. Rows that lack a value take a branch of their
    own. `Stopping` explains the limits.
    """
    table.require_classes()
    criterion, stopping = Criterion(criterion), Stopping(max_depth, min_rows, min_improvement)
    blocks = list(blocks_of(table))
    trunk: dict[str | None, Node] = {None: Node(table.class_counts)}
    buds = [_Bud(trunk, None)] if stopping.allows_node(table.class_counts, 0) else []
    rows, nodes, depth = np.arange(len(table)), np.zeros(len(table), dtype=np.intp), 0
    while buds:
        level, buds, depth = buds, [], depth + 1
        for number, best in enumerate(best_splits(blocks, criterion, rows, nodes, len(level))):
            if best and stopping.allows_split(best[0].counts, criterion):
                for bud, counts in _split(table, level[number], number, best):
                    if stopping.allows_node(counts, depth):
                        buds.append(bud)
        if buds:
            rows, nodes = _send_down(table, rows, nodes, buds, len(level))
        if progress:
            progress(1 - len(rows) / len(table) if buds else 1)
    return Tree(table.attributes, table.target, trunk[None])


def _split(
    table: Table, bud: _Bud, number: int, best: list[Contender]
) -> list[tuple[_Bud, list[int]]]:
    """Put a test in the bud's place, and give its leaves with their counts, by rising code."""
    attribute, codes, counts, _ = best[0]
    column = table.attributes[attribute]
    branches: dict[str | None, Node] = {}
    leaves = []
    for (value, lowest, highest), each in zip(_ranges(column, codes), counts, strict=False):
        if any(each):
            branches[value] = Node(tuple(each))
            leaves.append((_Bud(branches, value, number, attribute, lowest, highest), each))
    if None in branches:
        branches[None] = branches.pop(None)  # It reads best at the end.
        leaves.sort(key=lambda leaf: leaf[0].lowest)
    threshold = Threshold(*map(column.value, codes)).midpoint if column.numeric else None
    weights = bud.branches[bud.value].weights
    bud.branches[bud.value] = Node(weights, attribute, branches, threshold, tied=len(best) > 1)
    return leaves


def _ranges(column: Column, codes: list[int]) -> Iterator[tuple[str | None, int, int]]:
    """Each branch's value, with the lowest and highest code that takes it."""
    if column.numeric:
        yield AT_MOST, 0, codes[0]
        yield ABOVE, codes[1], len(column.written) - 1
        yield None, MISSING, MISSING
    else:
        yield from ((column.value(code), code, code) for code in codes)


def _send_down(
    table: Table, rows: Codes, nodes: Codes, buds: list[_Bud], size: int
) -> tuple[Codes, Codes]:
    """The rows that come to a bud, and the number of that bud. The others have found a leaf."""
    parents, attributes, lowest, highest = np.array([bud[2:] for bud in buds]).T
    tested = np.zeros(size, dtype=np.intp)
    tested[parents] = attributes
    # With the node's number in front of the code, the buds' ranges lie in a row without overlap.
    stride = 1 + max(len(column.written) for column in table.attributes)
    keys = nodes * stride + table.codes[rows, tested[nodes]]
    found = (parents * stride + lowest).searchsorted(keys, side="right") - 1
    onward = (found >= 0) & (keys <= (parents * stride + highest)[found])
    return rows[onward], found[onward]
