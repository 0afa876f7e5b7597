"""ZeroR ignores every attribute and answers with the commonest class.

It is the score to beat: a model that does no better has learnt nothing from the attributes.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from algorithms.criteria import majority_classes
from algorithms.model import Predictions, Queries
from algorithms.queries import as_table
from algorithms.table import Column, Table


@dataclass(frozen=True)
class ZeroR:
    attributes: tuple[Column, ...]
    classes: tuple[str, ...]
    counts: tuple[int, ...]

    @classmethod
    def of(cls, table: Table) -> Self:
        """Unlike `zero_r`, this takes a table with one class, as a fold may be."""
        table.require_labels()
        return cls(table.attributes, table.classes, table.class_counts)

    @property
    def labels(self) -> tuple[str, ...]:
        """Every admissible answer: the classes that tie for the most rows, in declared order."""
        return majority_classes(self.classes, self.counts)

    def predict(self, queries: Queries) -> Predictions:
        rows, labels = len(as_table(queries, self.attributes)), self.labels
        shares = np.divide(self.counts, sum(self.counts))
        return Predictions(
            self.classes,
            codes=np.full(rows, self.classes.index(labels[0]), dtype=np.intp),
            tied=np.full(rows, len(labels) > 1),
            scores=np.broadcast_to(shares, (rows, len(shares))),
        )

    def describe(self) -> str:
        first, *equals = self.labels
        text = f"Always {first}, the class of {max(self.counts):,} of {sum(self.counts):,} rows."
        return f"{text} Just as common: {', '.join(equals)}." if equals else text


def zero_r(table: Table) -> ZeroR:
    table.require_classes()
    return ZeroR.of(table)
