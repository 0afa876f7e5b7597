import json
import pickle
import subprocess
import sys
from fractions import Fraction
from itertools import product

import numpy as np
import pytest

from algorithms.errors import InputError
from algorithms.table import Table
from algorithms.trees import (
    as_json,
    as_python,
    as_rules,
    check_tree,
    from_json,
    id3,
    prune,
)
from algorithms.trees.c45 import c45
from exercises.tables import built_in

HOSTILE = ['"""\nraise SystemExit', "'\\", "\x1b[2J\x00\r", "<=", "None", "\ud800é"]
NUMBERS = [Fraction(1, 3), 0.1, 0.2, 0.30000000000000004, -1e-9, 10**17, 10**17 + 1]
QUERIES = list(product([*HOSTILE, "new", None], [*NUMBERS, 0.15, None], [*HOSTILE[:2], None]))


def hostile_table(seed):
    rng = np.random.default_rng(seed)
    known = [query for query in QUERIES if query[0] != "new" and query[1] != 0.15]
    rows = [[*known[row], HOSTILE[rng.integers(3)]] for row in rng.integers(len(known), size=60)]
    return Table.from_rows(HOSTILE[:4], rows)


def run(source, queries):
    module = {}
    exec(source.encode(), module)
    return list(map(module["predict"], queries))


def holds(condition, value):
    if condition.threshold is None or condition.value is None:
        return value == condition.value
    above = value is not None and Fraction(str(value)) > condition.threshold
    return value is not None and above == (condition.value == ">")


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("learn", [id3, lambda table: c45(table, pruned=False)])
def test_json_and_python_predict_as_the_tree_does(learn, seed):
    tree = learn(hostile_table(seed))
    expected, loaded = tree.predict(QUERIES), from_json(as_json(tree))
    assert tree.depth > 1
    assert run(as_python(tree), QUERIES) == expected.labels
    assert loaded.predict(QUERIES).scores.tolist() == expected.scores.tolist()
    assert loaded.predict(QUERIES).tied.tolist() == expected.tied.tolist()
    assert loaded.describe() == tree.describe()


@pytest.mark.parametrize("seed", range(3))
def test_the_first_complete_rule_that_applies_predicts_as_the_tree_does(seed):
    tree = id3(hostile_table(seed))
    rules = as_rules(tree, complete=True)
    for query, label in zip(QUERIES, tree.predict(QUERIES).labels, strict=True):
        row = dict(zip(HOSTILE, query, strict=False))
        first = next(r for r in rules if all(holds(c, row[c.name]) for c in r.conditions))
        assert first.label == label


def test_hostile_names_stay_on_their_line_and_send_no_escape():
    tree = id3(hostile_table(0))
    assert len(tree.describe().splitlines()) == tree.size + 1
    assert all(map(str.isprintable, [*tree.describe().split("\n"), *map(str, as_rules(tree))]))


def test_the_python_runs_without_site_packages():
    source = as_python(id3(built_in("wachstum"))) + "print(predict(['feucht', 'neutral', 9.5]))"
    command = [sys.executable, "-I", "-S", "-"]
    assert subprocess.check_output(command, input=source.encode()).strip() == b"gut"


def test_a_tree_deeper_than_the_recursion_limit_works_everywhere():
    rows = sys.getrecursionlimit() + 100
    table = Table.from_rows("xc", [[x, "ab"[x % 2]] for x in range(rows)])
    tree, ends = id3(table), [[0], [1], [rows - 2], [rows - 1]]
    assert tree.depth == rows - 1
    assert tree.predict(table).labels == list(table.labels)
    assert run(as_python(tree), ends) == list("abab")
    assert from_json(as_json(tree)).describe() == tree.describe()
    assert as_json(pickle.loads(pickle.dumps(tree))) == as_json(tree)
    assert str(as_rules(tree)[500]) == "IF x > 499.5 AND x <= 500.5 THEN a"
    assert check_tree(table, tree).admissible
    assert prune(tree, table).tree.size == tree.size


@pytest.mark.parametrize(
    "change",
    [
        {"branches": [["<=", 0]]},
        {"branches": [["<=", 1], [">", 1]]},
        {"branches": [["<=", 1]]},
        {"branches": [["<=", 1], ["=", 2]]},
        {"threshold": "1e999999999"},
        {"threshold": "9" * 400},
        {"threshold": "1/0"},
        {"threshold": None},
        {"attribute": "y"},
        {"weights": [1]},
        {"weights": [0, 0]},
        {"weights": [1, float("nan")]},
        {"weights": [2, -1]},
        {"weights": "ab"},
    ],
)
def test_a_damaged_tree_is_refused(change):
    document = json.loads(as_json(id3(Table.from_rows("xc", [[0, "a"], [1, "b"]]))))
    document["nodes"][0].update(change)
    with pytest.raises(InputError, match="A saved tree must"):
        from_json(json.dumps(document))


@pytest.mark.parametrize("text", ["", "[]", "{}", b"\xff", pytest.param("[" * 10**5, id="deep")])
def test_what_is_no_tree_at_all_is_refused(text):
    with pytest.raises(InputError, match="A saved tree must"):
        from_json(text)
