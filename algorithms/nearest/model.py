"""k-NN as a model. Learning is only remembering the rows, and perhaps their scales."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from algorithms.errors import InputError
from algorithms.exact import Exact
from algorithms.knn import Classification, Point, check_k, classify
from algorithms.model import Predictions, Progress, Queries
from algorithms.nearest.ranking import Ranking, rank, reporting
from algorithms.nearest.screen import Screen
from algorithms.nearest.votes import AccuracyRange, Votes, count_votes
from algorithms.queries import as_table
from algorithms.scaling import fit_scaling
from algorithms.table import Table
from algorithms.tie_rules import RowRule, VoteRule, decide

SCALINGS = ("min-max", "z-score")


@dataclass(frozen=True, eq=False)
class NearestNeighbours:
    train: Table
    k: int
    scaling: str | None
    screen: Screen

    def predict(self, queries: Queries) -> Predictions:
        """A score is a share of the votes. `tied` is True if other choices give another class."""
        return self.votes(queries).predictions

    def votes(self, queries: Queries, progress: Progress | None = None) -> Votes:
        """The votes and the admissible labels of every query."""
        [counts] = count_votes(self._rankings(queries, progress), self.train, [self.k])
        return Votes(self.train.classes, self.k, *counts)

    def accuracy_range(self, test: Table) -> AccuracyRange:
        return self.votes(test).accuracy_range(test.labels)

    def decide(
        self, queries: Queries, rows: str = RowRule.EARLIEST, vote: str = VoteRule.FIRST_CLASS
    ) -> list[str]:
        """Each query's label under the named tie rules."""
        verdicts = []
        for ranking in self._rankings(queries):
            levels = ranking.levels.tolist()
            labels = self.train.target.decode(self.train.label_codes[ranking.rows])
            verdicts += [
                decide(levels[start:end], labels[start:end], self.k, rows, vote, self.train.classes)
                for start, end in pairwise([*ranking.starts.tolist(), len(levels)])
            ]
        return verdicts

    def explain(self, query: Point) -> Classification[str]:
        """The steps for one query: every exact distance, the neighbours and the labels."""
        return classify(self.train.examples, query, self.k, self.weights)

    @property
    def weights(self) -> tuple[Exact, ...]:
        return self.screen.scaling.weights

    def describe(self) -> str:
        parts = [f"k-NN with k = {self.k}, remembering {len(self.train):,} rows."]
        numeric = len(self.screen.scaling.numeric)
        if numeric:
            how = f"scaled by {self.scaling}" if self.scaling else "not scaled"
            parts.append(f"Numbers are {how}.")
        if numeric < len(self.train.attributes):
            parts.append("Nominal values are one-hot coded.")
        return " ".join(parts)

    def _rankings(self, queries: Queries, progress: Progress | None = None) -> Iterator[Ranking]:
        table = as_table(queries, self.train.attributes)
        return reporting(rank(self.screen, table, self.k), len(table), progress)


def fit_knn(table: Table, *, k: int = 3, scaling: str | None = None) -> NearestNeighbours:
    """`scaling` is "min-max" or "z-score". It applies to numbers, and not to one-hot columns."""
    table.require_classes()
    check_k(k, len(table))
    return NearestNeighbours(table, k, scaling, screen_for(table, scaling))


def screen_for(table: Table, scaling: str | None) -> Screen:
    if scaling is not None and scaling not in SCALINGS:
        raise InputError(f"Scaling must be {' or '.join(SCALINGS)}, but is {scaling!r}.")
    # Centring changes no distance, and lets floats spend their digits on the differences.
    return Screen(fit_scaling(table, scaling or "centre"))
