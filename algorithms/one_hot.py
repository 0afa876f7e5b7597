"""One-hot coding: each nominal value gets a column of its own, which holds 1 or 0.

Numbering the values instead would make up an order, and distances, that they do not have.

>>> table = Table.from_rows(["sky", "heat", "play"], [["sun", 30, "no"], ["rain", 20, "yes"]])
>>> coding = fit_one_hot(table, scaling="min-max")
>>> coding.names
('sky=sun', 'sky=rain', 'heat')
>>> coding.matrix([["rain", 25], ["snow", 40]]).tolist()
[[0.0, 1.0, 0.5], [0.0, 0.0, 2.0]]
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from algorithms.model import Queries
from algorithms.queries import as_table
from algorithms.scaling import Scaling, fit_scaling
from algorithms.table import MISSING, Codes, Column, Floats, Table


@dataclass(frozen=True, eq=False)
class OneHot:
    """`seen` has, for each attribute, the codes that get a column, or None if it is numeric.

    A missing nominal value counts as one more value. One that no training row has is all zeros.
    """

    attributes: tuple[Column, ...]
    seen: tuple[Codes | None, ...]
    scaling: Scaling | None

    @property
    def names(self) -> tuple[str, ...]:
        """A name for each column of the matrix."""
        names = []
        for column, seen in zip(self.attributes, self.seen, strict=True):
            if seen is None:
                names.append(column.name)
            else:
                values = ["?" if value is None else value for value in column.decode(seen)]
                names += [f"{column.name}={value}" for value in values]
        return tuple(names)

    @property
    def widths(self) -> list[int]:
        """How many columns of the matrix each attribute takes."""
        return [1 if seen is None else len(seen) for seen in self.seen]

    def matrix(self, queries: Queries) -> Floats:
        """A row of floats for each query, in the attributes' order. No number may be missing."""
        table = as_table(queries, self.attributes)
        table.require_numbers()
        numeric = [seen is None for seen in self.seen]
        numbers = self.scaling.floats(table) if self.scaling else table.floats[:, numeric]
        if all(numeric):
            return np.ascontiguousarray(numbers)
        next_numbers = iter(numbers.T).__next__
        blocks = [
            next_numbers() if seen is None else indicators(codes, seen)
            for codes, seen in zip(table.codes.T, self.seen, strict=True)
        ]
        return np.ascontiguousarray(np.vstack(blocks).T, dtype=np.float64)


def fit_one_hot(table: Table, scaling: str | None = None) -> OneHot:
    """Learn the values that occur in the table's rows, and perhaps a scaling of its numbers."""
    seen = [
        None if column.numeric else occurring(codes)
        for column, codes in zip(table.attributes, table.codes.T, strict=True)
    ]
    return OneHot(table.attributes, tuple(seen), fit_scaling(table, scaling) if scaling else None)


def occurring(codes: Codes) -> Codes:
    """The different codes in one column, in rising order."""
    return np.flatnonzero(np.bincount(codes - MISSING)) + MISSING


def indicators(codes: Codes, seen: Codes) -> NDArray[np.bool_]:
    """For each of the values seen, which rows have it."""
    return np.equal(seen[:, None], np.ascontiguousarray(codes))
