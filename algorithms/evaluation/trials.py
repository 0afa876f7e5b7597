"""Trying a model on test rows, or a learner on each fold of a table.

A row without a class is not learnt from. As a test row it gets a prediction, which no measure
counts.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import TypeAlias

import numpy as np

from algorithms.baselines import ZeroR
from algorithms.errors import InputError
from algorithms.evaluation.confusion import Confusion
from algorithms.evaluation.curves import Roc
from algorithms.evaluation.folds import Fold
from algorithms.model import Model, Predictions, Progress
from algorithms.queries import recode
from algorithms.table import MISSING, Codes, Column, Table, encode

Learner: TypeAlias = Callable[[Table], Model]


@dataclass(frozen=True, eq=False)
class Trial:
    """Predictions beside the truth. `classes` are the model's, then any that only the test has."""

    classes: tuple[str, ...]
    actual: Codes
    predictions: Predictions

    @cached_property
    def confusion(self) -> Confusion:
        known = self.actual != MISSING
        return Confusion.from_codes(self.classes, self.actual[known], self.predictions.codes[known])

    @property
    def tied(self) -> int:
        """How many predictions depended on a tie."""
        return int(self.predictions.tied.sum())

    def auc(self, positive: str) -> Fraction | None:
        """One class against the rest. None unless the model knows it and both sides have rows."""
        if positive not in self.predictions.classes:
            return None
        code, known = self.classes.index(positive), self.actual != MISSING
        is_positive = self.actual[known] == code
        if is_positive.all() or not is_positive.any():
            return None
        # Only the order of the scores matters, and a model may rule a class out with −∞.
        scores = np.nan_to_num(self.predictions.scores[known, code])
        return Roc.from_codes(is_positive, *encode("score", scores.tolist())).auc


def try_on(model: Model, test: Table) -> Trial:
    predictions = model.predict(test)
    learnt = Column(test.target.name, numeric=False, written=predictions.classes)
    target, actual = recode(test.target, test.label_codes, learnt)
    return Trial(target.values, actual, predictions)


def cross_validate(
    learner: Learner, table: Table, folds: Sequence[Fold], progress: Progress | None = None
) -> Trial:
    """Predict each row with the model of the fold that holds it back. Rows keep their order."""
    tested = np.concatenate([fold.test for fold in folds]) if folds else np.empty(0)
    if not np.array_equal(np.sort(tested), np.arange(len(table))):
        raise InputError("The folds must hold back each row of the table exactly once.")
    codes, tied = np.empty(len(table), dtype=np.intp), np.empty(len(table), dtype=bool)
    scores = np.empty((len(table), len(table.classes)))
    for number, fold in enumerate(folds, start=1):
        try:
            part = _learn(learner, table.subset(fold.train)).predict(table.subset(fold.test))
        except InputError as error:
            raise InputError(f"In fold {number} of {len(folds)}: {error}") from error
        codes[fold.test], tied[fold.test], scores[fold.test] = part.codes, part.tied, part.scores
        if progress:
            progress(number / len(folds))
    return Trial(table.classes, table.label_codes, Predictions(table.classes, codes, tied, scores))


def _learn(learner: Learner, table: Table) -> Model:
    """A fold may hold back all of a rare class. If one class is left, it is the only answer."""
    train = table.labelled()
    return ZeroR.of(train) if len(train) in train.class_counts else learner(train)
