"""Measures, folds and ZeroR, and reading the table that they start from."""

from collections.abc import Iterator
from functools import partial

from sklearn import dummy, metrics, model_selection

from algorithms.baselines import zero_r
from algorithms.evaluation import Confusion, cross_validate, roc, stratified_k_fold
from algorithms.table import Table
from benchmarks.methods.harness import PAPER, WITHIN_5X, Case, Growth, Rows, blobs
from exercises.tables import read_table


def cases() -> Iterator[Case | Growth]:
    for size, target in ((20, PAPER), (10_000, WITHIN_5X)):
        header, rows = blobs(size, 3)
        actual, scores = [row[-1] for row in rows], [row[0] for row in rows]
        yield Case(
            f"Precision, recall and F1, {size:,} rows",
            partial(_our_f1, actual, actual[::-1]),
            partial(metrics.f1_score, actual, actual[::-1], average="macro"),
            target,
        )
        yield Case(
            f"AUC, {size:,} rows",
            partial(_our_auc, actual, scores),
            partial(metrics.roc_auc_score, actual, scores),
            target,
        )
        yield Case(
            f"ZeroR in 3 stratified folds, {size:,} rows",
            partial(_our_folds, header, rows),
            partial(_their_folds, rows),
            target,
        )
    yield Growth(
        "Reading CSV, 10,000 to 100,000 rows of 3 numbers",
        partial(read_table, _csv(10_000), "small.csv"),
        partial(read_table, _csv(100_000), "large.csv"),
        target=13,
    )


def _our_f1(actual: list[str], predicted: list[str]) -> object:
    return Confusion.of(actual, predicted).macro("f1")


def _our_auc(actual: list[str], scores: list[float]) -> object:
    return roc(actual, scores, "c1").auc


def _our_folds(header: list[str], rows: Rows) -> object:
    table = Table.from_rows(header, rows)
    return cross_validate(zero_r, table, stratified_k_fold(table, 3)).confusion.accuracy


def _their_folds(rows: Rows) -> object:
    features, labels = [row[:-1] for row in rows], [row[-1] for row in rows]
    return model_selection.cross_val_score(dummy.DummyClassifier(), features, labels, cv=3)


def _csv(size: int) -> bytes:
    header, rows = blobs(size, 3)
    return "\n".join(",".join(map(str, row)) for row in [header, *rows]).encode()
