"""Putting a method and ZeroR through the same test."""

from dataclasses import dataclass

from algorithms.baselines import zero_r
from algorithms.errors import InputError
from algorithms.evaluation import Fold, Trial, cross_validate, stratified_k_fold, try_on
from algorithms.evaluation.confusion import check_class_count
from algorithms.model import Model, Progress
from algorithms.nearest import NearestNeighbours
from algorithms.table import Table
from tiebreak.cli.evaluate.methods import Method
from tiebreak.cli.evaluate.neighbours import cross_validate_neighbours, try_neighbours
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
        trial, span = _cross_validate(method, model, table, folds, begin("Cross-validating"))
        baseline = cross_validate(zero_r, table, folds)
    else:
        test = table if plan.test is None else plan.test
        trial, span = _test(model, test, begin("Testing"))
        baseline = try_on(zero_r(labelled), test)
    check_class_count(len(trial.classes))
    return Findings(method, plan, model, trial, baseline, span)


def _cross_validate(
    method: Method, model: Model, table: Table, folds: list[Fold], progress: Progress
) -> tuple[Trial, tuple[int, int] | None]:
    if isinstance(model, NearestNeighbours):
        return cross_validate_neighbours(model, table, folds, progress)
    return cross_validate(method.learn, table, folds, progress), None


def _test(model: Model, test: Table, progress: Progress) -> tuple[Trial, tuple[int, int] | None]:
    try:
        if isinstance(model, NearestNeighbours):
            return try_neighbours(model, test, progress)
        return try_on(model, test), None
    except InputError as error:
        raise InputError(f"In the test rows: {error}") from error
