"""Growing a full tree by gain, and classifying with it."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from sklearn.preprocessing import OneHotEncoder
from sklearn.tree import DecisionTreeClassifier

from algorithms.trees import id3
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

ours = partial(learn_and_predict, id3)


def theirs(train: Rows, test: Rows) -> object:
    nominal = [index for index, cell in enumerate(train[0][:-1]) if isinstance(cell, str)]
    numeric = [index for index in range(len(train[0]) - 1) if index not in nominal]
    seen, unseen = (np.array(rows, dtype=object) for rows in (train, test))
    features, queries = seen[:, numeric].astype(float), unseen[:, numeric].astype(float)
    if nominal:
        encoder = OneHotEncoder(handle_unknown="ignore", sparse_output=False)
        features = np.hstack([features, encoder.fit_transform(seen[:, nominal])])
        queries = np.hstack([queries, encoder.transform(unseen[:, nominal])])
    tree = DecisionTreeClassifier(criterion="entropy", random_state=0)
    return tree.fit(features, seen[:, -1]).predict(queries)


def case(name: str, header: list[str], train: Rows, test: Rows, target: float) -> Case:
    work = partial(ours, header, train, test), partial(theirs, train, test)
    return Case(f"Tree, {name}", *work, target)


def cases() -> Iterator[Case | Growth]:
    for name in ("drinks", "weather.nominal", "wachstum"):
        header, rows = raw(name)
        yield case(name, header, rows, rows[:2], PAPER)
    yield case("mushroom", *published_split("mushroom"), AS_FAST)
    yield case("breast-cancer-wdbc", *published_split("breast-cancer-wdbc"), WITHIN_5X)
    header, rows = blobs(10_000, 8, classes=3)
    yield case("10,000 noisy numeric rows", header, rows, rows[:1000], WITHIN_5X)
    small, large = (partial(ours, header, rows[:size], rows[:100]) for size in (1000, 10_000))
    # Each level sorts its rows, and the levels grow with log n: n log² n.
    yield Growth("Tree, 1,000 to 10,000 rows", small, large, 18)
