"""What every method gives back once it has learnt from a table."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

from algorithms.table import Cell, Codes, Floats, Table

Queries: TypeAlias = Table | Sequence[Sequence[Cell]]
"""Rows to classify: a table with the training table's attributes, or plain rows of features."""

Progress: TypeAlias = Callable[[float], None]
"""Long work calls this now and then, with the share that is done."""


@dataclass(frozen=True, eq=False)
class Predictions:
    """One class for each query, as an index into `classes`.

    Where the method had to pick at a tie, it took the first declared class and the earliest
    column or row, and `tied` is True. `scores` has a column for each class, and a higher score
    speaks for it.
    """

    classes: tuple[str, ...]
    codes: Codes
    tied: NDArray[np.bool_]
    scores: Floats

    @property
    def labels(self) -> list[str]:
        return [self.classes[code] for code in self.codes.tolist()]


class Model(Protocol):
    def predict(self, queries: Queries) -> Predictions: ...

    def describe(self) -> str:
        """What was learnt, for a person to read."""
