"""Stumps: trees with a single test, and the search for those that get the least weight wrong."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from algorithms.ensembles.bins import Bins
from algorithms.exact import exact
from algorithms.splits import Threshold
from algorithms.table import MISSING, Codes, Table


@dataclass(frozen=True)
class Stump:
    """Answers `then` for a row that passes the test, and `otherwise` for the rest.

    The test is `attribute <= midpoint` for a Threshold, and else `attribute = value`, where None
    is the missing value. A stump with no attribute always gives the same answer.
    """

    attribute: int | None
    test: Threshold | str | None
    then: str
    otherwise: str

    def passes(self, table: Table) -> NDArray[np.bool_]:
        if self.attribute is None:
            return np.ones(len(table), dtype=np.bool_)
        values, codes = table.attributes[self.attribute].written, table.codes[:, self.attribute]
        if isinstance(self.test, Threshold):
            return codes < bisect_right(values, self.test.midpoint, key=exact)
        return np.asarray(codes == (MISSING if self.test is None else values.index(self.test)))

    def predict(self, table: Table, classes: tuple[str, ...]) -> Codes:
        """Each row's answer, as an index into `classes`."""
        return np.where(self.passes(table), classes.index(self.then), classes.index(self.otherwise))

    def describe(self, names: tuple[str, ...]) -> str:
        if self.attribute is None:
            return f"always {self.then}"
        if isinstance(self.test, Threshold):
            test = f"≤ {float(self.test.midpoint):.15g}"
        else:
            test = "is missing" if self.test is None else f"= {self.test}"
        return f"if {names[self.attribute]} {test} then {self.then}, else {self.otherwise}"


class StumpSearch:
    """All the stumps of one table, ready to be compared under one set of weights after another."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._bins = bins = Bins.of(table)
        present = np.flatnonzero(table.class_counts)
        self._classes = [table.classes[code] for code in present]
        self._labels = present.searchsorted(table.label_codes)
        self._cells = (bins.of_rows + 1 + (len(bins) + 1) * self._labels[:, None]).ravel()
        # No row fails a number's last test. Of two nominal values, the second repeats the first.
        is_last = np.diff(bins.attribute, append=-1) != 0
        has_few = np.bincount(bins.attribute)[bins.attribute] <= 2
        self._tests = np.flatnonzero(~(is_last & (bins.numeric | has_few)))

    def best(self, weights: NDArray[Any], slack: float = 0) -> Iterator[Stump]:
        """Each stump within `slack` of the least weighted error, earliest column first.

        The sums are exact if the weights are Python's integers, in an array of objects.
        """
        passed, totals = self._weigh(weights)
        failed = totals[:, None] - passed
        # Each side does best to answer with its heaviest class.
        right = passed.max(axis=0) + failed.max(axis=0)
        enough = right.max(initial=totals.max()) - slack
        for place in np.flatnonzero(right >= enough):
            sides = self._heaviest(passed[:, place], slack), self._heaviest(failed[:, place], slack)
            for then, otherwise in product(*sides):
                if then != otherwise:
                    yield self._stump(self._tests[place], then, otherwise)
        for label, weight in zip(self._classes, totals, strict=True):
            if weight >= enough:
                yield Stump(None, None, label, label)

    def _weigh(self, weights: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
        """For each class, the weight that passes each test, and the whole weight."""
        totals = np.zeros(len(self._classes), dtype=weights.dtype)
        np.add.at(totals, self._labels, weights)
        by_bin = np.zeros(len(totals) * (len(self._bins) + 1), dtype=weights.dtype)
        np.add.at(by_bin, self._cells, weights.repeat(len(self._table.attributes)))
        running = by_bin.reshape(len(totals), -1).cumsum(axis=1)
        before = running.take(self._bins.run_start[self._tests], axis=1)
        return running.take(self._tests + 1, axis=1) - before, totals

    def _heaviest(self, weights: NDArray[Any], slack: float) -> list[str]:
        return [self._classes[code] for code in np.flatnonzero(weights >= weights.max() - slack)]

    def _stump(self, test: int, then: str, otherwise: str) -> Stump:
        attribute, codes = int(self._bins.attribute[test]), self._bins.code
        column = self._table.attributes[attribute]
        value = column.value(codes[test])
        if column.numeric:
            value = Threshold(value, column.value(codes[test + 1]))
        return Stump(attribute, value, then, otherwise)
