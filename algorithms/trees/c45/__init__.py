"""C4.5, as Weka's J48 has it: grow by gain ratio, then prune by estimated errors.

>>> rows = [[heat, "no" if heat > 25 else "yes"] for heat in (12, 15, 18, 21, 27, 30, 33)]
>>> print(c45(Table.from_rows(["heat", "play"], rows)).describe().partition("\\n")[0])
heat <= 21: yes (4)

Rows with missing values are shared out in fractions, so this method works in floats. Its margins,
which say when two floats count as equal, are J48's and are part of the method.
"""

from dataclasses import dataclass

from algorithms.errors import InputError
from algorithms.splits import check_counts
from algorithms.table import Table
from algorithms.trees.c45.choosing import Choice, Chooser
from algorithms.trees.c45.estimates import (
    CONFIDENCE,
    Decision,
    Estimate,
    Formula,
    Verdict,
    estimate,
    estimate_leaf,
    prune_or_keep,
    z_score,
)
from algorithms.trees.c45.growing import grow
from algorithms.trees.c45.pruning import Pruner, Step
from algorithms.trees.c45.sample import Sample
from algorithms.trees.tree import Tree

__all__ = [
    "Decision",
    "Estimate",
    "Formula",
    "Step",
    "Verdict",
    "Working",
    "c45",
    "c45_steps",
    "estimate",
    "estimate_leaf",
    "prune_or_keep",
    "z_score",
]


@dataclass(frozen=True, eq=False)
class Working:
    """The choice at the root, the tree before pruning, each pruning step, and the final tree."""

    root: Choice
    grown: Tree
    steps: tuple[Step, ...]
    tree: Tree


def c45(
    table: Table,
    *,
    min_rows: int = 2,
    confidence: float = CONFIDENCE,
    pruned: bool = True,
    raising: bool = True,
) -> Tree:
    """Learn a tree. Rows without a class are left out.

    A split needs two branches with `min_rows` rows each. A lower `confidence` prunes more.
    With `raising`, pruning may put a node's heaviest branch in its place.
    """
    return c45_steps(
        table, min_rows=min_rows, confidence=confidence, pruned=pruned, raising=raising
    ).tree


def c45_steps(
    table: Table,
    *,
    min_rows: int = 2,
    confidence: float = CONFIDENCE,
    pruned: bool = True,
    raising: bool = True,
) -> Working:
    """Like `c45`, with the steps that a worked solution shows."""
    labelled = table.labelled()
    _check(labelled, min_rows)
    pruner = Pruner(confidence, raising)
    sample, chooser = Sample.of(labelled), Chooser(table, min_rows)
    choice = chooser.choose(sample)
    grown = grow(sample, choice, chooser)
    final = pruner.prune(grown, sample) if pruned else grown
    return Working(
        choice,
        Tree(table.attributes, table.target, grown, mix_missing=True),
        tuple(pruner.steps),
        Tree(table.attributes, table.target, final, mix_missing=True),
    )


def _check(table: Table, min_rows: int) -> None:
    table.require_classes()
    if not min_rows >= 1:
        raise InputError(f"A branch needs at least 1 row, but the minimum given is {min_rows}.")
    column = max(table.attributes, key=lambda column: len(column.written))
    check_counts(table, column, len(column.written))
