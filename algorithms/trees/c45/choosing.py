"""Choosing the test at one node: the highest gain ratio, among gains of at least the average."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from math import log2

import numpy as np

from algorithms.exact import Exact
from algorithms.table import MISSING, Table
from algorithms.trees.c45.cuts import Cut, Thresholds, best_cuts
from algorithms.trees.c45.measures import MARGIN, at_least, beats, first_best, gain, information
from algorithms.trees.c45.sample import Sample

AVERAGE_MARGIN = 0.001
MANY_VALUES = 0.3


@dataclass(frozen=True)
class Candidate:
    """An attribute that may be tested. Only a numeric one has a `cut`."""

    attribute: int
    gain: float
    split_information: float
    cut: Cut | None = None

    @property
    def ratio(self) -> float:
        return self.gain / self.split_information if self.split_information else 0.0


@dataclass(frozen=True)
class Choice:
    """`eligible` are the candidates whose gain reaches the average of those in `averaged`.

    `best` has the winner and then any that tie with it. It is empty where the node is a leaf.
    """

    candidates: tuple[Candidate, ...] = ()
    averaged: tuple[Candidate, ...] = ()
    average_gain: float | None = None
    eligible: tuple[Candidate, ...] = ()
    best: tuple[Candidate, ...] = ()
    threshold: Exact | None = None

    @property
    def tied(self) -> bool:
        """Whether another attribute, or another cut, is as good as the winner."""
        return len(self.best) > 1 or any(c.cut and c.cut.tied for c in self.best)


class Chooser:
    """Holds what is the same at every node of one tree.

    As in J48, rows without a class count as training rows here: a threshold may be their value.
    """

    def __init__(self, table: Table, min_rows: int) -> None:
        columns = list(enumerate(table.attributes))
        self._min_rows = min_rows
        self._numeric = [index for index, column in columns if column.numeric]
        self._nominal = [index for index, column in columns if not column.numeric]
        self._thresholds = cache(partial(Thresholds, table))
        # An id has a huge gain, which would lift the average out of the other attributes' reach.
        many = MANY_VALUES * len(table)
        ids = {i for i in self._nominal if at_least(len(table.attributes[i].written), many)}
        self._not_averaged = ids if len(ids) < len(columns) else set()

    def choose(self, sample: Sample) -> Choice:
        if beats(2 * self._min_rows, sample.leaf.weight) or sample.leaf.errors < MARGIN:
            return Choice()
        found = [*self._nominal_candidates(sample), *self._numeric_candidates(sample)]
        candidates = tuple(sorted(found, key=lambda candidate: candidate.attribute))
        averaged = tuple([c for c in candidates if c.attribute not in self._not_averaged])
        if not averaged:
            return Choice(candidates)
        average = sum(candidate.gain for candidate in averaged) / len(averaged)
        eligible = tuple([c for c in candidates if c.gain >= average - AVERAGE_MARGIN])
        best = _highest_ratios(eligible)
        cut = best[0].cut if best else None
        threshold = self._thresholds(cut.attribute).of(cut, sample) if cut else None
        return Choice(candidates, averaged, average, eligible, best, threshold)

    def _nominal_candidates(self, sample: Sample) -> Iterator[Candidate]:
        table, labels, total = sample.table, sample.labels, sample.leaf.weight
        classes = len(table.classes)
        for attribute in self._nominal:
            codes = table.codes[:, attribute][sample.rows] - MISSING
            values = len(table.attributes[attribute].written) + 1
            if values > len(codes):  # A few rows should not pay for all the values.
                codes = np.unique(np.append(codes, 0), return_inverse=True)[1][:-1]
                values = codes.max() + 1
            counts = np.bincount(codes * classes + labels, sample.weights, values * classes)
            counts = counts.reshape(values, classes)[1:]
            sizes = counts.sum(axis=1)
            if np.count_nonzero(at_least(sizes, self._min_rows)) >= 2:
                saved = information(counts.sum(axis=0)) - information(counts).sum()
                gained = float(gain(saved, sizes.sum(), total))
                yield Candidate(attribute, gained, _split_information(sizes.tolist(), total))

    def _numeric_candidates(self, sample: Sample) -> Iterator[Candidate]:
        total = sample.leaf.weight
        for cut in best_cuts(sample, self._numeric, self._min_rows):
            yield Candidate(cut.attribute, cut.gain, _split_information(cut.sides, total), cut)


def _split_information(sizes: Sequence[float], total: float) -> float:
    """The entropy of the branch weights, with the rows that lack the value as one more branch."""
    parts = [*sizes, total - sum(sizes)]
    return log2(total) - sum(part * log2(part) for part in parts if part >= MARGIN) / total


def _highest_ratios(eligible: Sequence[Candidate]) -> tuple[Candidate, ...]:
    """The winner, and any later candidates that equal it. To win, a ratio must beat 0."""
    place = first_best(np.array([0, *(candidate.ratio for candidate in eligible)])) - 1
    if place < 0:
        return ()
    return tuple([c for c in eligible[place:] if at_least(c.ratio, eligible[place].ratio)])
