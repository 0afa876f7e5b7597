"""k-NN. scikit-learn picks one answer at a tie; we also find out whether it mattered."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
from sklearn.model_selection import LeaveOneOut, cross_val_predict
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from algorithms.nearest import fit_knn, leave_one_out
from algorithms.table import Table
from benchmarks.methods.harness import (
    AS_FAST,
    PAPER,
    Case,
    Growth,
    Rows,
    blobs,
    learn_and_predict,
    published_split,
    raw,
)


def ours(header: list[str], train: Rows, test: Rows, k: int, scaling: str | None = None) -> object:
    return learn_and_predict(partial(fit_knn, k=k, scaling=scaling), header, train, test)


def theirs(train: Rows, test: Rows, k: int, *first: Any) -> object:
    model = KNeighborsClassifier(k)
    model = make_pipeline(*first, model) if first else model
    model.fit([row[:-1] for row in train], [row[-1] for row in train])
    return model.predict([row[:-1] for row in test])


def cases() -> Iterator[Case | Growth]:
    header, rows = raw("drinks")
    query = [[5, 4, None]]
    grid = [[x / 6, y / 6, None] for x in range(60) for y in range(60)]
    yield Case(
        "k-NN, drinks",
        partial(ours, header, rows, query, 3),
        partial(theirs, rows, query, 3),
        PAPER,
    )
    yield Case(
        "k-NN, drinks, 60 × 60 grid",
        partial(ours, header, rows, grid, 3),
        partial(theirs, rows, grid, 3),
    )

    header, train, test = published_split("mushroom")
    encoder = OneHotEncoder(handle_unknown="ignore", sparse_output=False, dtype=np.float32)
    yield Case(
        "k-NN, Mushroom",
        partial(ours, header, train, test, 5),
        partial(theirs, train, test, 5, encoder),
        AS_FAST,
    )

    header, train, test = published_split("breast-cancer-wdbc")
    yield Case(
        "k-NN, Breast Cancer, z-score",
        partial(ours, header, train, test, 5, "z-score"),
        partial(theirs, train, test, 5, StandardScaler()),
    )

    names, iris = raw("iris")
    features, labels = [row[:-1] for row in iris], [row[-1] for row in iris]
    yield Case(
        "k-NN, Iris, leave-one-out",
        lambda: leave_one_out(Table.from_rows(names, iris), 5).predictions,
        lambda: cross_val_predict(KNeighborsClassifier(5), features, labels, cv=LeaveOneOut()),
    )

    tied = [[1.5, -0.5, "ab"[row % 2]] for row in range(10_000)]
    yield Case(
        "k-NN, 10,000 tied rows, k = 101",
        partial(ours, ["x", "y", "class"], tied, query, 101),
        partial(theirs, tied, query, 101),
    )

    header, rows = blobs(20_500, 8)
    test = rows[-500:]
    yield Case(
        "k-NN, 20,000 rows of 8 numbers",
        partial(ours, header, rows[:20_000], test, 5),
        partial(theirs, rows[:20_000], test, 5),
    )
    yield Growth(
        "k-NN, 2,000 to 20,000 rows",
        partial(ours, header, rows[:2_000], test, 5),
        partial(ours, header, rows[:20_000], test, 5),
        13,
    )
