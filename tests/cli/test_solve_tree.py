import json

import pytest
from click.testing import CliRunner

from algorithms.trees import from_json
from tiebreak.cli import main


def solve(*arguments, given=None):
    return CliRunner().invoke(main, ["solve", *arguments], input=given, catch_exceptions=False)


def solution(*arguments, given=None):
    return json.loads(solve(*arguments, "--format", "json", given=given).stdout)


def test_tree_shows_the_gains_at_each_node_and_the_tree():
    text = solve("tree", "weather.nominal").stdout
    assert "At the root: 5 no and 9 yes\n   outlook      gain 0.246750" in text
    assert "At outlook = sunny: 3 no and 2 yes" in text
    assert "outlook = overcast: yes (4)" in text


def test_tree_gives_every_label_that_a_tie_allows():
    found = solution("tree", "-", "--query", "p", "s", given="a,b,class\np,r,yes\nq,s,no\n")
    assert found["steps"][0]["best"] == ["a", "b"]
    assert (found["label"], found["labels"]) == ("yes", ["yes", "no"])


def test_tree_stops_early():
    rules = solution("tree", "wachstum", "--max-depth", "1")["rules"]
    assert rules == ["IF Feuchte = trocken THEN gut", "IF Feuchte = feucht THEN schlecht"]


def test_tree_prunes_with_a_second_table():
    rows = "Feuchte;Säure;Temp;Wachstum\nfeucht;neutral;10,5;schlecht\ntrocken;neutral;9;schlecht\n"
    text = solve("tree", "wachstum", "--prune-with", "-", given=rows).stdout
    assert "1 error with the test, 0 with the leaf schlecht. Prune." in text
    assert "Feuchte = feucht: schlecht (5/1)" in text


def test_the_exports_can_be_used_as_printed():
    query, module = ["feucht", "neutral", 10], {}
    exec(solve("tree", "wachstum", "--export", "python").stdout_bytes, module)
    loaded = from_json(solve("tree", "wachstum", "--export", "json").stdout_bytes)
    assert [module["predict"](query)] == loaded.predict([query]).labels == ["gut"]


@pytest.mark.parametrize("table", ["wachstum", "weather.nominal", "iris"])
def test_check_tree_judges_an_exported_tree(table):
    stump = solve("tree", table, "--max-depth=1", "--export", "json").stdout
    assert solution("check-tree", table, "--max-depth=1", "--tree", "-", given=stump)["admissible"]
    faults = solution("check-tree", table, "--tree", "-", given=stump)["faults"]
    assert {fault["flaw"] for fault in faults} == {"stops-early"}


def test_check_tree_names_the_node_at_fault():
    tree = '["outlook", {"sunny": "no", "overcast": "no", "rainy": "yes"}]'
    found = solution("check-tree", "weather.nominal", "--max-depth=1", "--tree", "-", given=tree)
    assert (found["admissible"], found["errors"]) == (False, 8)
    assert [(fault["node"], fault["flaw"]) for fault in found["faults"]] == [
        ("outlook = overcast", "wrong-label")
    ]


@pytest.mark.parametrize(
    ("tree", "message"),
    [
        ("[", "cannot be read as JSON"),
        pytest.param("[" * 10**5, "nested", id="deep"),
        ('["windy", {"TRUE": "no", "TRUE": "yes"}]', "two branches"),
        ('{"format": "tiebreak-tree-1"}', "lacks 'attributes'"),
        ('["wind", {}]', "none is named 'wind'"),
    ],
)
def test_check_tree_refuses_an_unreadable_tree(tree, message):
    result = solve("check-tree", "weather.nominal", "--tree", "-", given=tree)
    assert result.exit_code == 2
    assert message in result.stderr
