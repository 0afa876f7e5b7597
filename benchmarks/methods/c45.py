"""C4.5 beside scikit-learn's entropy tree, and OneR beside its stump. Each fits and predicts."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from sklearn.preprocessing import OneHotEncoder
from sklearn.tree import DecisionTreeClassifier

from algorithms.evaluation import Learner
from algorithms.one_r import one_r
from algorithms.trees.c45 import c45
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


def cases() -> Iterator[Case | Growth]:
    header, weather = raw("weather.nominal")
    data_sets = [
        ("weather", (header, weather, weather), PAPER),
        ("Mushroom", published_split("mushroom"), WITHIN_5X),
        ("Breast Cancer", published_split("breast-cancer-wdbc"), WITHIN_5X),
    ]
    # Sorting makes OneR n log n. C4.5 does that at each level of a tree that deepens with n.
    methods: list[tuple[str, Learner, int | None, float]] = [
        ("C4.5", c45, None, 20),
        ("OneR", one_r, 1, 14),
    ]
    for method, learner, depth, growth in methods:
        for name, (header, train, test), target in data_sets:
            ours = partial(learn_and_predict, learner, header, train, test)
            yield Case(f"{method}, {name}", ours, partial(_theirs, depth, train, test), target)
        header, rows = blobs(10_000, 8)
        small, large = (
            partial(learn_and_predict, learner, header, rows[:n], rows[:100]) for n in (1000, None)
        )
        yield Growth(f"{method}, 1,000 to 10,000 rows", small, large, growth)


def _theirs(depth: int | None, train: Rows, test: Rows) -> object:
    known, queries = [row[:-1] for row in train], [row[:-1] for row in test]
    encode = np.array
    if isinstance(known[0][0], str):
        encode = OneHotEncoder(handle_unknown="ignore", sparse_output=False).fit(known).transform
    tree = DecisionTreeClassifier(criterion="entropy", max_depth=depth, random_state=0)
    return tree.fit(encode(known), [row[-1] for row in train]).predict(encode(queries))
