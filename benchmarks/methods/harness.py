"""Timing our methods beside scikit-learn's.

A family is a module of this package with a function `cases()`, which yields `Case` and `Growth`:

    def cases():
        header, rows = raw("drinks")
        yield Case("k-NN, drinks", lambda: ours(header, rows), lambda: theirs(rows), PAPER)
        yield Growth("k-NN, 1,000 to 10,000 rows", lambda: run(small), lambda: run(large), 13)

Both sides start from the same raw rows, so that building a table or an array is timed too.
"""

from collections.abc import Callable
from dataclasses import dataclass
from time import process_time
from typing import Any, TypeAlias

import numpy as np

from algorithms.evaluation import Learner
from algorithms.table import Cell, Table
from content import DATA
from exercises.tables import built_in

Work: TypeAlias = Callable[[], object]
Rows: TypeAlias = list[list[Any]]

# Targets: the most that our time may be, as a multiple of scikit-learn's.
PAPER = 0.5
AS_FAST = 1.0
WITHIN_5X = 5.0

_SECONDS_PER_CASE = 0.4
_SHORTEST_BATCH = 0.01


@dataclass(frozen=True)
class Case:
    """The same job done by us and by scikit-learn."""

    name: str
    ours: Work
    theirs: Work
    target: float = WITHIN_5X

    def measure(self) -> "Timing":
        ours, theirs = seconds(self.ours, self.theirs)
        return Timing(self.name, ours, theirs, self.target)


@dataclass(frozen=True)
class Growth:
    """One job on some rows and on ten times as many. `target` is what its complexity implies."""

    name: str
    small: Work
    large: Work
    target: float

    def measure(self) -> "Timing":
        large, small = seconds(self.large, self.small)
        return Timing(self.name, large, small, self.target)


@dataclass(frozen=True)
class Timing:
    name: str
    seconds: float
    yardstick: float
    target: float

    @property
    def ratio(self) -> float:
        return self.seconds / self.yardstick


def seconds(*works: Work) -> list[float]:
    """The least CPU time of a call to each. They take turns, so that noise falls on all alike."""
    deadline = process_time() + _SECONDS_PER_CASE
    best = [_batch(work) for work in works]
    # There is always a second round, because the first pays for imports and cold caches.
    while True:
        best = [min(so_far, _batch(work)) for so_far, work in zip(best, works, strict=True)]
        if process_time() > deadline:
            return best


def _batch(work: Work) -> float:
    start, calls = process_time(), 0
    while (spent := process_time() - start) < _SHORTEST_BATCH:
        work()
        calls += 1
    return spent / calls


def learn_and_predict(learner: Learner, header: list[str], train: Rows, test: Rows) -> object:
    """Our side of most cases: from raw rows to the test rows' labels."""
    return learner(Table.from_rows(header, train)).predict([row[:-1] for row in test]).labels


def raw(name: str) -> tuple[list[str], Rows]:
    """A built-in table as plain lists of floats and text, with the class last and ? as a value."""
    table = built_in(name)
    rows = [[*map(_plain, features), label] for features, label in table.examples]
    return [*table.names, table.target.name], rows


def published_split(name: str) -> tuple[list[str], Rows, Rows]:
    """The header, training rows and test rows of "mushroom" or "breast-cancer-wdbc"."""
    header, rows = raw(name)
    held = set(map(int, (DATA / f"{name}-test-rows.txt").read_text(encoding="utf-8").split()))
    train = [row for index, row in enumerate(rows) if index not in held]
    return header, train, [rows[index] for index in sorted(held)]


def blobs(rows: int, attributes: int, classes: int = 2, seed: int = 0) -> tuple[list[str], Rows]:
    """Overlapping clouds of points with three decimals, one cloud for each class."""
    rng = np.random.default_rng(seed)
    centres, labels = rng.normal(size=(classes, attributes)), rng.integers(classes, size=rows)
    points = (centres[labels] + rng.normal(size=(rows, attributes))).round(3).tolist()
    header = [*(f"x{number}" for number in range(attributes)), "class"]
    return header, [[*point, f"c{label}"] for point, label in zip(points, labels, strict=True)]


def _plain(value: Cell) -> float | str:
    if value is None:
        return "?"
    return value if isinstance(value, str) else float(value)
