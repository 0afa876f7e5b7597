"""Checking a tree that somebody else has grown, node by node.

A tree is written plainly. A leaf is its label, a nominal test is `(name, branches)`, and a numeric
test is `(name, threshold, branches)`. Branches are keyed by value, by "<=" and ">", and by None for
missing values:

    ("outlook", {"overcast": "yes", "sunny": ("humidity", 77.5, {"<=": "yes", ">": "no"})})

Each node is judged on the rows that reach it, so the subtrees of a wrong node can still be right.
"""

from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum
from numbers import Real
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from algorithms.criteria import Criterion
from algorithms.errors import InputError
from algorithms.exact import Exact, exact
from algorithms.splits import ABOVE, AT_MOST, Split
from algorithms.table import MISSING, Table
from algorithms.trees.admissible import Options, options_at
from algorithms.trees.nodes import walk
from algorithms.trees.places import Place
from algorithms.trees.stopping import FULL_GROWTH, Stopping
from algorithms.trees.text import describe_split, printable
from algorithms.trees.tree import Tree

Plain: TypeAlias = str | Sequence[Any]

_MOST_LISTED = 8


class Flaw(StrEnum):
    NOT_BEST = "not-best"
    REUSED = "reused"
    STOPS_EARLY = "stops-early"
    SPLITS_A_LEAF = "splits-a-leaf"
    WRONG_LABEL = "wrong-label"
    MISSING_BRANCH = "missing-branch"


_REASONS = {
    Flaw.NOT_BEST: "this node is not a best split. Best here: {splits}",
    Flaw.REUSED: "this attribute has been tested above, so it tells these rows nothing new",
    Flaw.STOPS_EARLY: "these rows differ in class and can still be split. Best here: {splits}",
    Flaw.SPLITS_A_LEAF: "growth ends here, so this should be a leaf that says {labels}",
    Flaw.WRONG_LABEL: "this leaf should give the majority, which is {labels}",
    Flaw.MISSING_BRANCH: "some rows come this way, but the tree has no branch for them",
}


@dataclass(frozen=True)
class Fault:
    """What is wrong at one node, and what would have been right there."""

    place: Place
    flaw: Flaw
    options: Options
    reason: str


@dataclass(frozen=True)
class Verdict:
    """`errors` counts the training rows that the tree gets wrong, or has no branch for."""

    faults: tuple[Fault, ...]
    errors: int

    @property
    def admissible(self) -> bool:
        return not self.faults

    @property
    def fits(self) -> bool:
        return self.errors == 0

    def describe(self) -> str:
        fit = "fits the data" if self.fits else f"gets {self.errors:,} of the training rows wrong"
        if self.admissible:
            return f"The tree {fit}. Every node follows the method."
        lines = [f"At {fault.place}: {fault.reason}." for fault in self.faults]
        return "\n".join([f"The tree {fit}, {'but' if self.fits else 'and'}:", *lines])


class _Test(NamedTuple):
    attribute: int
    threshold: Exact | None
    branches: Mapping[str | None, Plain]

    def makes(self, split: Split) -> bool:
        if split.attribute != self.attribute:
            return False
        gap = split.threshold
        return gap is None or (self.threshold is not None and gap.admits(self.threshold))


def check_tree(
    table: Table,
    tree: Plain | Tree,
    criterion: Criterion | str = Criterion.GAIN,
    stopping: Stopping = FULL_GROWTH,
) -> Verdict:
    """Every fault, from the top down. A branch that no row takes may give its parent's majority."""
    table.require_labels()
    faults, errors = [], 0
    root = as_plain(tree) if isinstance(tree, Tree) else tree
    waiting: list[tuple[Plain | None, Table, Place, tuple[str, ...], frozenset[int]]]
    waiting = [(_given(root), table, Place(), (), frozenset())]
    while waiting:
        node, rows, place, inherited, used = waiting.pop()
        options = options_at(rows, criterion, stopping, place.depth)
        if not len(rows):
            options = Options(options.counts, inherited, ())
        if node is None or isinstance(node, str):
            errors += sum(label != node for label in rows.labels) if len(rows) else 0
            flaw = _flaw_of_leaf(node, options)
        else:
            test = _read_test(table, node)
            flaw = _flaw_of_test(test, options, used)
            name = table.attributes[test.attribute].name
            used |= {test.attribute} if test.threshold is None else set()
            for value, part in reversed(list(_parts(rows, test))):
                below = place.down(name, value, test.threshold)
                waiting.append((test.branches.get(value), part, below, options.labels, used))
        if flaw:
            faults.append(Fault(place, flaw, options, _reason(table, flaw, options)))
    return Verdict(tuple(faults), errors)


def as_plain(tree: Tree) -> Plain:
    plain: dict[object, Plain] = {}
    for visit in reversed(list(walk(tree.root))):
        node = visit.node
        if node.is_leaf:
            # Empty leaves may be one object under parents that differ, so each is read in place.
            continue
        voter = visit.voter
        branches = {
            value: tree.classes[(child if any(child.weights) else voter).majority]
            if child.is_leaf
            else plain[child]
            for value, child in node.branches.items()
        }
        cut = () if node.threshold is None else (node.threshold,)
        plain[node] = (tree.attributes[node.attribute].name, *cut, branches)
    return plain.get(tree.root, tree.classes[tree.root.majority])


def _flaw_of_leaf(label: str | None, options: Options) -> Flaw | None:
    if label is None:
        return Flaw.MISSING_BRANCH
    if not options.may_stop:
        return Flaw.STOPS_EARLY
    return None if label in options.labels else Flaw.WRONG_LABEL


def _flaw_of_test(test: _Test, options: Options, used: frozenset[int]) -> Flaw | None:
    if test.attribute not in used and any(map(test.makes, options.splits)):
        return None
    if options.may_stop:
        return Flaw.SPLITS_A_LEAF
    return Flaw.REUSED if test.attribute in used else Flaw.NOT_BEST


def _parts(table: Table, test: _Test) -> Iterator[tuple[str | None, Table]]:
    """The rows of each branch that is written or that some row needs."""
    column, codes = table.attributes[test.attribute], table.codes[:, test.attribute]
    values = column.values
    if test.threshold is not None:
        above = codes >= bisect_right(values, test.threshold)
        values, codes = (AT_MOST, ABOVE), np.where(codes == MISSING, MISSING, above)
    taken = {None if code == MISSING else values[code]: code for code in np.unique(codes).tolist()}
    for value in {**test.branches, **taken}:
        yield value, table.subset(codes == taken[value] if value in taken else [])


def _read_test(table: Table, node: Sequence[Any]) -> _Test:
    if len(node) not in (2, 3) or not isinstance(node[0], str) or not isinstance(node[-1], Mapping):
        raise InputError("A test must be (name, branches) or (name, threshold, branches).")
    name, *cut, branches = node
    if name not in table.names:
        raise InputError(f"A test must name an attribute, but none is named {name!r}.")
    attribute = table.names.index(name)
    column = table.attributes[attribute]
    if column.numeric != bool(cut):
        kind = "is numeric and needs a" if column.numeric else "is nominal and takes no"
        raise InputError(f"The attribute {name!r} {kind} threshold.")
    if cut and not isinstance(cut[0], Real | Decimal):
        raise InputError(f"A threshold must be a number, but one for {name!r} is not.")
    known = {None, *((AT_MOST, ABOVE) if cut else column.values)}
    for value, child in branches.items():
        if value not in known:
            raise InputError(f"A test of {name!r} cannot have a branch for {value!r}.")
        _given(child)
    return _Test(attribute, exact(node[1]) if cut else None, branches)


def _given(node: object) -> Plain:
    if not isinstance(node, str | tuple | list):
        raise InputError("Each node must be a label in quotes, or a test.")
    return node


def _reason(table: Table, flaw: Flaw, options: Options) -> str:
    real = [split for split in options.splits if len(split.branches) > 1]
    splits = [describe_split(table.attributes, split) for split in real[:_MOST_LISTED]]
    more = [f"{len(real) - _MOST_LISTED:,} more"] if len(real) > _MOST_LISTED else []
    labels = " or ".join(map(printable, options.labels))
    return _REASONS[flaw].format(splits=" or ".join(splits + more), labels=labels)
