"""Bagging, random forests, AdaBoost and gradient boosting: learn, then classify the test rows."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
from sklearn import ensemble
from sklearn.preprocessing import OneHotEncoder

from algorithms.ensembles import adaboost, bagging, gradient_boosting, random_forest
from algorithms.model import Model
from benchmarks.methods.harness import (
    PAPER,
    WITHIN_5X,
    Case,
    Growth,
    Rows,
    blobs,
    learn_and_predict,
    published_split,
    raw,
)

# Each learner, its counterpart with the same settings, and the option that sets its size.
METHODS: dict[str, tuple[Callable[..., Model], Callable[[], Any], str]] = {
    "Bagging": (bagging, partial(ensemble.BaggingClassifier, n_estimators=50), "trees"),
    "Random forest": (random_forest, ensemble.RandomForestClassifier, "trees"),
    "AdaBoost": (adaboost, ensemble.AdaBoostClassifier, "rounds"),
    "Gradient boosting": (gradient_boosting, ensemble.GradientBoostingClassifier, "rounds"),
}
# A full tree sorts n rows on each of log n levels: 10 · (log 5,000 / log 500)² is 19.
# Boosting's trees have a fixed depth, which leaves 10 · log 5,000 / log 500, or 14.
GROWTH = {"trees": 19, "rounds": 14}


def cases() -> Iterator[Case | Growth]:
    header, rows = raw("weather.nominal")
    tables = {
        "weather": ((header, rows, rows), PAPER),
        "Breast Cancer": (published_split("breast-cancer-wdbc"), WITHIN_5X),
        "Mushroom": (published_split("mushroom"), WITHIN_5X),
    }
    for method, (learner, counterpart, size) in METHODS.items():
        for name, ((header, train, test), target) in tables.items():
            ours = partial(learn_and_predict, learner, header, train, test)
            yield Case(
                f"{method}, {name}", ours, partial(_theirs, counterpart, train, test), target
            )
        header, rows = blobs(5000, 8)
        run = partial(learn_and_predict, partial(learner, **{size: 10}), header)
        small, large = partial(run, rows[:500], rows[:500]), partial(run, rows, rows)
        yield Growth(f"{method}, 500 to 5,000 rows", small, large, GROWTH[size])


def _theirs(counterpart: Callable[[], Any], train: Rows, test: Rows) -> object:
    known, asked = np.array([row[:-1] for row in train]), np.array([row[:-1] for row in test])
    if isinstance(train[0][0], str):
        encoder = OneHotEncoder(handle_unknown="ignore", sparse_output=False)
        known, asked = encoder.fit_transform(known), encoder.transform(asked)
    return counterpart().fit(known, [row[-1] for row in train]).predict(asked)
