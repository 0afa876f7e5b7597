"""`tiebreak solve c45` and `tiebreak solve one-r`."""

import json

import pytest
from click.testing import CliRunner

from tiebreak.cli import main

RAISED = "x,y,class\n" + "".join(
    f"{','.join(word[:3])}\n" * int(word[3])
    for word in ["apY3", "apN5", "aqY5", "arY4", "arN1", "bqY3", "bqN5"]
)


def solve(*arguments, table=None):
    return CliRunner().invoke(main, ["solve", *arguments], input=table, catch_exceptions=False)


def solution(*arguments, table=None):
    return json.loads(solve(*arguments, "--format", "json", table=table).stdout)


def test_one_r_names_every_tied_attribute():
    found = solution("one-r", "weather.nominal")
    assert (found["best"], found["errors"]) == (["outlook", "humidity"], 4)
    assert "OneR picks outlook or humidity" in solve("one-r", "weather.nominal").stdout


def test_one_r_shows_tied_classes_and_cuts():
    text = solve("one-r", "wachstum").stdout
    assert "→ gut or schlecht" in text
    assert "a cut at 5.5, 6.5, 7.5 or 10.5" in text


def test_c45_lists_the_candidates_for_the_root():
    found = solution("c45", "weather.nominal")
    assert found["best"] == ["outlook"]
    assert [c["name"] for c in found["candidates"] if c["eligible"]] == ["outlook", "humidity"]
    assert found["candidates"][0]["gain"] == pytest.approx(0.246750, abs=1e-6)


def test_c45_shows_each_pruning_decision():
    steps = solution("c45", "-", table=RAISED)["pruning"]
    assert [(step["path"], step["verdict"]) for step in steps] == [
        (["y = q"], "keep"),
        ([], "raise"),
        ([], "keep"),
    ]
    text = solve("c45", "-", table=RAISED).stdout
    assert "raise its heaviest branch" in text
    assert "x = a: Y (18/6)" in text.partition("The pruned tree")[2]


@pytest.mark.parametrize(
    ("options", "size"),
    [([], 3), (["--no-raising"], 6), (["--unpruned"], 6), (["--min-rows", "14"], 1)],
)
def test_c45_follows_its_options(options, size):
    assert solution("c45", "-", *options, table=RAISED)["size"] == size


def test_c45_says_when_nothing_can_split():
    assert "No attribute splits" in solve("c45", "-", table="x,class\n1,a\n1,b\n").stdout


def test_c45_refuses_a_confidence_out_of_range():
    result = solve("c45", "iris", "--confidence", "25")
    assert result.exit_code == 2
    assert "at most 0.5" in result.stderr
