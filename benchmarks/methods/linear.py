"""The SVM and logistic regression: learn from raw rows, then classify."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.svm import SVC

from algorithms.evaluation import Learner
from algorithms.logistic import logistic_regression
from algorithms.svm import hard_margin, svm
from benchmarks.methods.harness import (
    PAPER,
    Case,
    Growth,
    Rows,
    blobs,
    learn_and_predict,
    published_split,
    raw,
)

METHODS: dict[str, tuple[Learner, Callable[[], Any]]] = {
    "Linear SVM": (svm, partial(SVC, kernel="linear")),
    "RBF SVM": (partial(svm, kernel="rbf"), SVC),
    "Logistic regression": (logistic_regression, LogisticRegression),
}


def cases() -> Iterator[Case | Growth]:
    _, drinks = raw("drinks")
    yield Case("Hard margin, drinks", partial(_exact, drinks), partial(_nearly, drinks), PAPER)
    header, dozen = blobs(12, 2, seed=3)
    yield _case("Linear SVM", "12 points", (header, dozen, dozen), PAPER)
    yield _case("RBF SVM", "12 points", (header, dozen, dozen), PAPER)
    yield _case("Logistic regression", "12 points", (header, dozen, dozen), PAPER)
    for title, name in ("Breast Cancer", "breast-cancer-wdbc"), ("Mushroom", "mushroom"):
        split = published_split(name)
        for method in METHODS:
            yield _case(method, title, split)
    header, rows = blobs(3000, 5, seed=1)
    # An SVM's steps grow with the rows, and each step looks at every row.
    for method, target in ("RBF SVM", 100), ("Logistic regression", 13):
        run = partial(learn_and_predict, METHODS[method][0], header, test=rows[:100])
        name = f"{method}, 300 to 3,000 rows"
        yield Growth(name, partial(run, rows[:300]), partial(run, rows), target)


def _case(method: str, title: str, split: tuple[list[str], Rows, Rows], *target: float) -> Case:
    learner, estimator = METHODS[method]
    header, train, test = split
    ours = partial(learn_and_predict, learner, header, train, test)
    return Case(f"{method}, {title}", ours, partial(_theirs, estimator, train, test), *target)


def _theirs(estimator: Callable[[], Any], train: Rows, test: Rows) -> object:
    nominal = isinstance(train[0][0], str)
    coder = OneHotEncoder(sparse_output=False) if nominal else StandardScaler()
    points = coder.fit_transform([row[:-1] for row in train])
    model = estimator().fit(points, [row[-1] for row in train])
    return model.predict(coder.transform([row[:-1] for row in test]))


def _exact(rows: Rows) -> object:
    street = hard_margin([(row[:-1], row[-1]) for row in rows])
    return street.w, street.b, street.on_margin


def _nearly(rows: Rows) -> object:
    points = np.array([row[:-1] for row in rows])
    model = SVC(kernel="linear", C=1e6).fit(points, [row[-1] for row in rows])
    return model.coef_, model.intercept_, model.support_
