"""AdaBoost: each round adds the stump with the least weighted error, then reweighs the rows.

With K classes this is SAMME, and with two it is the classic form:

    alpha = ½ · ln((K − 1) · (1 − error) / error)

The rows that the stump got wrong grow heavier, until on the new weights it is no better than a
guess. So the next stump has to know something else. The stumps vote, each with its alpha.
"""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from math import inf, log
from typing import Any

import numpy as np
from numpy.typing import NDArray

from algorithms.ensembles.checks import classes_present, require_count
from algorithms.ensembles.stumps import Stump, StumpSearch
from algorithms.ensembles.voting import verdicts
from algorithms.model import Predictions, Progress, Queries
from algorithms.queries import as_table
from algorithms.table import Floats, Table

# Errors this close differ only by rounding.
_SLACK = 1e-10
_MOST_DESCRIBED = 10


def alpha_of(error: Fraction | float, classes: int) -> float:
    """A stump's say: infinite if it is never wrong, and 0 if it is as good as a guess."""
    if error in (0, 1):
        return -inf if error else inf
    # Python takes the logarithm of an integer of any size, where a quotient might overflow.
    top, bottom = ((classes - 1) * (1 - error) / error).as_integer_ratio()
    return (log(top) - log(bottom)) / 2


def reweigh(weights: NDArray[Any], wrong: NDArray[np.bool_], classes: int) -> NDArray[Any]:
    """Scale the right rows to weigh 1/K together and the wrong ones the rest: half each for two.

    That equals multiplying by e^alpha or e^−alpha and dividing by the sum, but keeps fractions.
    """
    up = (classes - 1) / (classes * weights[wrong].sum())
    down = 1 / (classes * weights[~wrong].sum())
    scaled: NDArray[Any] = weights * np.where(wrong, up, down)
    return scaled


@dataclass(frozen=True, eq=False)
class Stage:
    """One round's stump, with its weighted error and its say in the vote."""

    stump: Stump
    error: float
    alpha: float


@dataclass(frozen=True, eq=False)
class BoostedStumps:
    table: Table
    stages: tuple[Stage, ...]

    def predict(self, queries: Queries) -> Predictions:
        """A class's score is its share of the alphas."""
        [votes] = deque(self._staged_votes(queries), maxlen=1)
        return self._verdicts(votes)

    def staged_predict(self, queries: Queries) -> Iterator[Predictions]:
        """The predictions after one round, after two, and so on."""
        return map(self._verdicts, self._staged_votes(queries))

    def staged_weights(self) -> Iterator[Floats]:
        """The weights of the training rows that each round chose its stump by."""
        weights, classes = _equal_weights(self.table), len(classes_present(self.table))
        yield weights
        for stage in self.stages[:-1]:
            weights = reweigh(weights, mistakes(stage.stump, self.table), classes)
            yield weights

    def describe(self) -> str:
        lines = [
            f"{number}. {stage.stump.describe(self.table.names)} "
            f"(error {stage.error:.4f}, alpha {stage.alpha:.4f})"
            for number, stage in enumerate(self.stages[:_MOST_DESCRIBED], start=1)
        ]
        more = len(self.stages) - len(lines)
        return "\n".join(
            [f"Stumps: {len(self.stages):,}", *lines, *[f"… and {more:,} more"][:more]]
        )

    def _staged_votes(self, queries: Queries) -> Iterator[Floats]:
        asked, classes = as_table(queries, self.table.attributes), self.table.classes
        asked.require_numbers()
        votes, rows = np.zeros((len(asked), len(classes))), np.arange(len(asked))
        for stage in self.stages:
            # A perfect stump is found in the first round and votes alone, so any say will do.
            votes[rows, stage.stump.predict(asked, classes)] += stage.alpha if stage.error else 1
            yield votes

    def _verdicts(self, votes: Floats) -> Predictions:
        if not self.stages[0].alpha:  # No stump beat a guess, so the classes that occur all tie.
            votes = votes + np.sign(self.table.class_counts)
        return verdicts(self.table.classes, votes / votes.sum(axis=1, keepdims=True))


def adaboost(table: Table, *, rounds: int = 50, progress: Progress | None = None) -> BoostedStumps:
    """Boost for `rounds` rounds, or until the best stump is perfect or no better than a guess."""
    classes = len(classes_present(table))
    require_count("The number of rounds", rounds)
    search, weights = StumpSearch(table), _equal_weights(table)
    stages: list[Stage] = []
    for done in range(1, rounds + 1):
        stump = next(search.best(weights, _SLACK))
        wrong = mistakes(stump, table)
        error = float(weights[wrong].sum())
        is_guess = error >= 1 - 1 / classes - _SLACK
        stages.append(Stage(stump, error, 0.0 if is_guess else alpha_of(error, classes)))
        if is_guess or not error:
            break
        weights = reweigh(weights, wrong, classes)
        if progress and done < rounds:
            progress(done / rounds)
    if progress:
        progress(1)
    return BoostedStumps(table, tuple(stages))


def mistakes(stump: Stump, table: Table) -> NDArray[np.bool_]:
    return np.asarray(stump.predict(table, table.classes) != table.label_codes)


def _equal_weights(table: Table) -> Floats:
    return np.full(len(table), 1 / len(table))
