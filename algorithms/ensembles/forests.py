"""Bagging and random forests: full trees, each grown on its own bootstrap sample, vote.

A bootstrap sample draws as many rows as the table has, with replacement. It misses about 37 % of
them, and those are *out of bag*: test rows for that tree, free of charge. A random forest also
offers each node only a few attributes, so that the trees make different mistakes.
"""

from dataclasses import dataclass
from functools import cached_property
from math import isqrt

import numpy as np
from numpy.typing import NDArray

from algorithms.ensembles.bins import Bins, as_numbers, batches
from algorithms.ensembles.checks import classes_present, require_count, require_seed
from algorithms.ensembles.grove import Grove
from algorithms.ensembles.grower import Sample, grow
from algorithms.ensembles.voting import verdicts
from algorithms.model import Predictions, Progress, Queries
from algorithms.queries import as_table
from algorithms.table import Codes, Table


@dataclass(frozen=True, eq=False)
class Forest:
    """`answers` has each leaf's class. `out_of_bag` has a row per example and a column per tree."""

    table: Table
    grove: Grove
    answers: Codes
    out_of_bag: NDArray[np.bool_]
    attributes_per_node: int

    def predict(self, queries: Queries) -> Predictions:
        """A class's score is its share of the votes."""
        votes = self._votes(as_table(queries, self.table.attributes))
        return verdicts(self.table.classes, votes / len(self.grove.roots))

    @cached_property
    def out_of_bag_accuracy(self) -> float | None:
        """Each row is judged by the trees that never saw it. None if every tree saw every row."""
        votes = self._votes(self.table, self.out_of_bag)
        right = (votes.argmax(axis=1) == self.table.label_codes)[votes.any(axis=1)]
        return float(right.mean()) if len(right) else None

    def describe(self) -> str:
        accuracy = self.out_of_bag_accuracy
        return (
            f"Trees: {len(self.grove.roots):,}, each grown on a bootstrap sample\n"
            f"Attributes per node: {self.attributes_per_node} of {len(self.table.attributes)}\n"
            f"{self.grove.describe(self.table.names)}\n"
            f"Out-of-bag accuracy: {'unknown' if accuracy is None else f'{100 * accuracy:.2f} %'}"
        )

    def _votes(self, queries: Table, may_vote: NDArray[np.bool_] | None = None) -> Codes:
        numbers, classes = as_numbers(queries), len(self.table.classes)
        votes = np.zeros((len(numbers), classes), dtype=np.intp)
        for rows in batches(len(numbers), len(self.grove.roots)):
            answers = self.answers[self.grove.leaves(numbers[rows])]
            cells = answers + classes * np.arange(len(answers))[:, None]
            cast = cells.ravel() if may_vote is None else cells[may_vote[rows]]
            votes[rows] = np.bincount(cast, minlength=len(answers) * classes).reshape(-1, classes)
        return votes


def bagging(
    table: Table,
    *,
    trees: int = 50,
    max_depth: int | None = None,
    seed: int = 0,
    progress: Progress | None = None,
) -> Forest:
    """A forest in which each node may test any attribute."""
    return random_forest(
        table,
        trees=trees,
        attributes_per_node=len(table.attributes),
        max_depth=max_depth,
        seed=seed,
        progress=progress,
    )


def random_forest(
    table: Table,
    *,
    trees: int = 100,
    attributes_per_node: int | None = None,
    max_depth: int | None = None,
    seed: int = 0,
    progress: Progress | None = None,
) -> Forest:
    """By default each node is offered the square root of the number of attributes, rounded down."""
    present, attributes = np.array(classes_present(table)), len(table.attributes)
    offered = isqrt(attributes) if attributes_per_node is None else attributes_per_node
    require_count("The number of trees", trees)
    require_count("The number of attributes per node", offered, most=attributes)
    if max_depth is not None:
        require_count("The depth", max_depth)
    require_seed(seed)
    random = np.random.default_rng(seed)

    def draw(nodes: int) -> Codes:
        return random.random((nodes, attributes)).argsort(axis=1)[:, :offered]

    bins, labels = Bins.of(table), present.searchsorted(table.label_codes)
    growths, answers = [], []
    out_of_bag = np.ones((len(table), trees), dtype=np.bool_)
    for batch in batches(trees, len(table) * max(offered, isqrt(attributes))):
        sample = _bootstrap(labels, len(present), batch.stop - batch.start, random)
        growth = grow(bins, sample, max_depth, draw if offered < attributes else None)
        weights = np.zeros((len(growth.tests), len(present)))
        np.add.at(weights, (growth.leaves, labels[sample.rows]), sample.weights)
        growths.append(growth)
        answers.append(present[weights.argmax(axis=1)])
        out_of_bag[sample.rows, batch.start + sample.trees] = False
        if progress:
            progress(batch.stop / trees)
    grove = Grove.of(table, bins, growths)
    return Forest(table, grove, np.concatenate(answers), out_of_bag, offered)


def _bootstrap(labels: Codes, classes: int, trees: int, random: np.random.Generator) -> Sample:
    """A row that is drawn three times is one entry with a weight of 3."""
    size = len(labels)
    drawn = random.integers(size, size=(trees, size)) + size * np.arange(trees)[:, None]
    times = np.bincount(drawn.ravel())
    [entries] = times.nonzero()
    tree, row = np.divmod(entries, size)
    return Sample(trees, tree, row, times[entries].astype(np.float64), labels[row], classes)
