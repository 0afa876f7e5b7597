import json

import pytest
from click.testing import CliRunner

from tiebreak.cli import main

LINE = "x,y\n1,a\n2,b\n3,a\n4,b\n"


def solve(command, table=LINE):
    return CliRunner().invoke(
        main, ["solve", *command.split()], input=table, catch_exceptions=False
    )


def test_adaboost_gives_every_best_stump_and_exact_weights():
    solution = json.loads(solve("adaboost - --rounds 1 --query 0 --format json").stdout)
    [done] = solution["rounds"]
    assert [stump["threshold"]["low"] for stump in done["best"]] == [1, 3]
    assert (done["error"], done["new_weights"]) == ("1/4", ["1/6", "1/6", "1/2", "1/6"])
    assert solution["labels"] == ["a"]


def test_adaboost_shows_its_working():
    text = solve("adaboost - --rounds 1").stdout
    assert "2 stumps tie for best" in text
    assert "½ ln(3) ≈ 0.5493" in text
    assert "3 of 4 training rows" in text


def test_an_infinite_alpha_is_explained_and_is_null_in_json():
    table = "x,y\n1,a\n2,b\n"
    assert "alpha is infinite" in solve("adaboost -", table).stdout
    assert json.loads(solve("adaboost - --format json", table).stdout)["rounds"][0]["alpha"] is None


def test_adaboost_stops_at_a_guess():
    assert "no better than a guess" in solve("adaboost -", "x,y\n1,a\n1,b\n").stdout


def test_bagging_gives_both_labels_of_a_tied_vote():
    command = "bagging - --query 2 --sample 1,1,3,3 --sample 1,2,2,4"
    assert "Verdict: a or b" in solve(command).stdout
    solution = json.loads(solve(f"{command} --format json").stdout)
    assert [sample["votes"] for sample in solution["samples"]] == [["a"], ["b"]]


@pytest.mark.parametrize(
    ("command", "rule"),
    [
        ("adaboost - --rounds 0", "from 1 to 100"),
        ("bagging - --query 2 --sample 0,1", "from 1 to 4"),
        ("bagging - --query 2 --sample ,", "at least one row"),
    ],
)
def test_bad_input_names_the_rule(command, rule):
    result = solve(command)
    assert result.exit_code == 2
    assert rule in result.stderr
