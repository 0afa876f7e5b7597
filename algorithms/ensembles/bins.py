"""Every yes-or-no test that a table allows, numbered so that numpy can try them all at once.

Each value that occurs in a column is a *bin*, and bins are numbered column after column. A bin
also stands for a test: `attribute <= value` for a number, and `attribute = value` otherwise.
Either way, the rows that pass are those in an unbroken run of bins that ends with this one.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from algorithms.table import MISSING, Codes, Floats, Table

# Enough to make the cost of a numpy call negligible, and little enough to stay in the cache.
BATCH_CELLS = 100_000


@dataclass(frozen=True, eq=False)
class Bins:
    """`of_rows` is the table with a bin in each cell. The other arrays have an entry per bin."""

    of_rows: Codes
    attribute: Codes
    code: Codes
    numeric: NDArray[np.bool_]
    run_start: Codes

    @classmethod
    def of(cls, table: Table) -> Self:
        sizes = np.array([len(column.written) - MISSING for column in table.attributes])
        ends = sizes.cumsum()
        code_zero = ends - sizes - MISSING
        used, of_rows = distinct(np.add(table.codes, code_zero, order="C"), int(ends[-1]))
        attribute = ends.searchsorted(used, side="right")
        numeric = np.array([column.numeric for column in table.attributes])[attribute]
        run_start = np.where(numeric, attribute.searchsorted(attribute), np.arange(len(used)))
        return cls(of_rows, attribute, used - code_zero[attribute], numeric, run_start)

    def __len__(self) -> int:
        return len(self.attribute)

    def fail(self, rows: Codes, tests: Codes) -> NDArray[np.bool_]:
        """Whether each row fails the test beside it."""
        found = self.of_rows[rows, self.attribute[tests]]
        return (found > tests) | (found < self.run_start[tests])


def distinct(keys: Codes, limit: int) -> tuple[Codes, Codes]:
    """The keys that occur, in rising order, and each key's place among them."""
    if limit > 8 * keys.size + 1000:  # Ticking off beats sorting unless most keys are absent.
        return np.unique(keys, return_inverse=True)
    occurs = np.zeros(limit, dtype=np.bool_)
    occurs[keys] = True
    [found] = occurs.nonzero()
    place = np.empty(limit, dtype=np.intp)
    place[found] = np.arange(len(found))
    return found, place[keys]


def batches(count: int, cells_each: int) -> Iterator[slice]:
    """Cut `count` jobs into groups, each of a good size for one numpy call."""
    step = max(1, BATCH_CELLS // max(1, cells_each))
    return (slice(start, min(start + step, count)) for start in range(0, count, step))


def as_numbers(table: Table) -> Floats:
    """Each cell's number, or its code if nominal. A missing nominal value is one more value."""
    table.require_numbers()
    return np.where(table.codes == MISSING, MISSING, table.floats)
