"""Putting a method and ZeroR through the same test."""

from collections.abc import Sequence
from dataclasses import dataclass

from algorithms.baselines import zero_r
from algorithms.errors import InputError
from algorithms.evaluation import Fold, Trial, cross_validate, stratified_k_fold, try_on
from algorithms.evaluation.confusion import check_class_count
from algorithms.model import Model
from algorithms.table import Table
from tiebreak.cli.evaluate.methods import Method
from tiebreak.cli.evaluate.progress import Stages


@dataclass(frozen=True)
class Plan:
    """With neither `test` nor `folds`, the training rows are the test."""

    train: Table
    test: Table | None
    folds: int | None
    seed: int | None


@dataclass(frozen=True)
class Findings:
    """`model` has learnt from all the training rows, even if folds were used to measure it."""

    method: Method
    plan: Plan
    model: Model
    trial: Trial
    baseline: Trial
    correct_range: tuple[int, int] | None


def run(method: Method, plan: Plan, begin: Stages) -> Findings:
    table, labelled = plan.train, plan.train.labelled()
    if not len(labelled):
        raise InputError(f"Training needs rows with a class, but none has {table.target.name!r}.")
    labelled.require_classes()
    check_class_count(len(table.classes))
    folds = [] if plan.folds is None else stratified_k_fold(table, plan.folds, plan.seed)
    model = method.learn(labelled, begin("Learning"))
    if folds:
        trial = cross_validate(method.learn, table, folds, begin("Cross-validating"))
        baseline = cross_validate(zero_r, table, folds)
    else:
        begin("Testing")
        test = table if plan.test is None else plan.test
        trial, baseline = _test(model, test), _test(zero_r(labelled), test)
    check_class_count(len(trial.classes))
    return Findings(method, plan, model, trial, baseline, None)


def _test(model: Model, test: Table) -> Trial:
    try:
        return try_on(model, test)
    except InputError as error:
        raise InputError(f"In the test rows: {error}") from error
