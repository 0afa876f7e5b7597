"""Testing k-NN, whose votes also show how far other choices at its ties would move the result."""

from collections.abc import Sequence
from dataclasses import dataclass

from algorithms.evaluation import Fold, Trial, cross_validate, try_on
from algorithms.model import Predictions, Progress, Queries
from algorithms.nearest import NearestNeighbours, Votes, fit_knn, leave_one_out
from algorithms.queries import as_table
from algorithms.table import Table


@dataclass
class _Leeway:
    """Counts the right predictions that ties could lose, and the wrong ones that they could win."""

    losses: int = 0
    gains: int = 0

    def note(self, votes: Votes, test: Table) -> Predictions:
        actual, predictions = test.target.decode(test.label_codes), votes.predictions
        correct = sum(p == a for p, a in zip(predictions.labels, actual, strict=True))
        span = votes.accuracy_range(actual)
        self.losses += correct - span.fewest
        self.gains += span.most - correct
        return predictions

    def around(self, trial: Trial) -> tuple[Trial, tuple[int, int]]:
        correct = trial.confusion.correct
        return trial, (correct - self.losses, correct + self.gains)


@dataclass(frozen=True)
class _Watched:
    """A model that notes its leeway as it predicts, so that neighbours are found only once."""

    model: NearestNeighbours
    leeway: _Leeway
    progress: Progress | None = None

    def predict(self, queries: Queries) -> Predictions:
        test = as_table(queries, self.model.train.attributes)
        return self.leeway.note(self.model.votes(test, self.progress), test)

    def describe(self) -> str:
        return self.model.describe()


def try_neighbours(
    model: NearestNeighbours, test: Table, progress: Progress
) -> tuple[Trial, tuple[int, int]]:
    """The trial, with the fewest and the most correct predictions that the ties allow."""
    leeway = _Leeway()
    return leeway.around(try_on(_Watched(model, leeway, progress), test))


def cross_validate_neighbours(
    model: NearestNeighbours, table: Table, folds: Sequence[Fold], progress: Progress
) -> tuple[Trial, tuple[int, int]]:
    leeway, k, scaling = _Leeway(), model.k, model.scaling
    if len(folds) == len(table):  # One search serves all the folds.
        votes = leave_one_out(table, k=k, scaling=scaling, progress=progress)
        return leeway.around(Trial(table.classes, table.label_codes, leeway.note(votes, table)))

    def learner(train: Table) -> _Watched:
        return _Watched(fit_knn(train, k=k, scaling=scaling), leeway)

    return leeway.around(cross_validate(learner, table, folds, progress))
