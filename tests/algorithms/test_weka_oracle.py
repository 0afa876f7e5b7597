"""C4.5 and OneR against what Weka 3.6.14 made of nine data sets."""

import json
from functools import cache, partial

import numpy as np
import pytest

from algorithms.one_r import one_r
from algorithms.trees.c45 import c45
from exercises.tables import read_table
from tests.support.published import ORACLE

NAMES = sorted(path.stem for path in ORACLE.glob("*.arff")) or ["absent"]
LEARNERS = {
    "OneR": one_r,
    "OneR_B3": partial(one_r, bucket=3),
    "J48": c45,
    "J48_unpruned": partial(c45, pruned=False),
    "J48_no_raising": partial(c45, raising=False),
    "J48_unpruned_M1": partial(c45, pruned=False, min_rows=1),
}

pytestmark = pytest.mark.skipif(not ORACLE.is_dir(), reason=f"Weka's results are not in {ORACLE}")


@cache
def load(name):
    table = read_table((ORACLE / f"{name}.arff").read_bytes(), f"{name}.arff")
    return table, json.loads((ORACLE / f"{name}.json").read_text(encoding="utf-8"))["runs"]


def folds(part, size):
    rows = np.arange(size)
    if part == "full":
        return [(rows, rows)]
    tested = [rows % 3 == 2] if part == "holdout" else [rows == row for row in rows]
    return [(~test, test) for test in tested]


@pytest.mark.parametrize("run", LEARNERS)
@pytest.mark.parametrize("name", NAMES)
def test_it_predicts_as_weka_does(name, run):
    table, runs = load(name)
    for part in ["full", "holdout", *(["loo"] if len(table) <= 150 else [])]:
        weka, labels, scores = runs[run][part], [], []
        for train, test in folds(part, len(table)):
            model = LEARNERS[run](table.subset(train))
            predictions = model.predict(table.subset(test))
            labels += predictions.labels
            scores += predictions.scores.tolist()
        assert labels == weka["predicted"], part
        if "probabilities" in weka:
            np.testing.assert_allclose(scores, weka["probabilities"], atol=1e-8, err_msg=part)
        if run.startswith("J48") and part != "loo":
            assert (model.leaves, model.size) == (weka["leaves"], weka["size"]), part
