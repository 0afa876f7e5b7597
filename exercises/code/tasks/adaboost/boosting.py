"""The state of the boosting after any run of stumps, by the lesson's rules or by mistaken ones."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from algorithms.ensembles.adaptive import alpha_of, mistakes, reweigh
from algorithms.ensembles.stumps import Stump, StumpSearch
from algorithms.table import Floats, Table

Row: TypeAlias = Sequence[float]
Examples: TypeAlias = Sequence[tuple[Row, str]]
Missed: TypeAlias = tuple[int, ...]  # The rows that a stump gets wrong.
Update: TypeAlias = Callable[[Floats, NDArray[np.bool_], float], Floats]

# Weighted errors this close count as tied, which leaves room for float32.
SLACK = 1e-5


@dataclass(frozen=True, eq=False)
class Rules:
    """The defaults are the lesson's."""

    say: Callable[[float], float] = lambda error: alpha_of(error, 2)
    update: Update = lambda weights, wrong, alpha: reweigh(weights, wrong, 2)
    allows: Callable[[Stump], bool] | None = None
    chooses_by_weight: bool = True
    errs_by_weight: bool = True
    votes: Callable[[Sequence[float]], Sequence[float]] = lambda alphas: alphas


LESSON = Rules()


class Boosting:
    """One round about to begin. It remembers what follows, as most answers take the same path."""

    def __init__(self, table: Table, search: StumpSearch, rules: Rules, weights: Floats) -> None:
        self.table, self.weights = table, weights
        self._search, self._rules = search, rules
        self._next: dict[Missed, Boosting] = {}

    @cached_property
    def best(self) -> dict[Missed, Stump]:
        """One stump for each way of being best."""
        allows = self._rules.allows
        weights = self.weights if self._rules.chooses_by_weight else np.ones(len(self.table))
        weights = weights / weights.sum()
        # With a slack of all the weight, the search lists every stump.
        stumps = filter(allows, self._search.best(weights, 1 if allows else SLACK))
        found = {tuple(np.flatnonzero(mistakes(s, self.table)).tolist()): s for s in stumps}
        errors = {missed: weights[list(missed)].sum() for missed in found}
        enough = min(errors.values(), default=0) + SLACK
        return {missed: stump for missed, stump in found.items() if errors[missed] <= enough}

    def error(self, missed: Missed) -> float:
        if self._rules.errs_by_weight:
            return float(self.weights[list(missed)].sum())
        return len(missed) / len(self.table)

    def say(self, missed: Missed) -> float:
        return self._rules.say(self.error(missed))

    def after(self, missed: Missed) -> "Boosting":
        if missed not in self._next:
            wrong = np.zeros(len(self.table), dtype=np.bool_)
            wrong[list(missed)] = True
            weights = self._rules.update(self.weights, wrong, self.say(missed))
            self._next[missed] = Boosting(self.table, self._search, self._rules, weights)
        return self._next[missed]


def begin(examples: Examples, rules: Rules = LESSON) -> Boosting:
    return _begin(tuple([(*row, label) for row, label in examples]), rules)


@lru_cache(maxsize=1024)
def _begin(rows: tuple[tuple[float | str, ...], ...], rules: Rules) -> Boosting:
    table = Table.from_rows(list(map(str, range(len(rows[0])))), rows)
    return Boosting(table, StumpSearch(table), rules, np.full(len(rows), 1 / len(rows)))
