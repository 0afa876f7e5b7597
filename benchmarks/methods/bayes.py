"""Naive Bayes, on nominal values and on numbers."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from sklearn.naive_bayes import CategoricalNB, GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OrdinalEncoder

from algorithms.bayes import naive_bayes
from benchmarks.methods.harness import (
    AS_FAST,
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

ours = partial(learn_and_predict, naive_bayes)


def theirs(model: Any, train: Rows, test: Rows) -> object:
    model.fit([row[:-1] for row in train], [row[-1] for row in train])
    return model.predict([row[:-1] for row in test])


def cases() -> Iterator[Case | Growth]:
    def case(
        name: str, model: Any, target: float, header: list[str], train: Rows, test: Rows
    ) -> Case:
        works = partial(ours, header, train, test), partial(theirs, model, train, test)
        return Case(f"Naive Bayes, {name}", *works, target)

    categorical = make_pipeline(OrdinalEncoder(), CategoricalNB())
    header, rows = raw("weather.nominal")
    yield case("weather", categorical, PAPER, header, rows, rows[:1])
    header, rows = raw("drinks")
    yield case("drinks", GaussianNB(), PAPER, header, rows, rows[:1])
    yield case("Mushroom", categorical, AS_FAST, *published_split("mushroom"))
    yield case("Breast Cancer", GaussianNB(), WITHIN_5X, *published_split("breast-cancer-wdbc"))

    header, rows = blobs(20_000, 8)
    yield Growth(
        "Naive Bayes, 2,000 to 20,000 rows",
        partial(ours, header, rows[:2_000], rows[:2_000]),
        partial(ours, header, rows, rows),
        13,
    )
