import json

import pytest
from click.testing import CliRunner

from tiebreak.cli import main


def solve(command, table=None):
    return CliRunner().invoke(
        main, ["solve", *command.split()], input=table, catch_exceptions=False
    )


def solution(command, table=None):
    return json.loads(solve(f"{command} --format json", table).stdout)


def text(command, table=None):
    return " ".join(solve(command, table).stdout.split())


def test_scale_gives_exact_rows_and_leaves_the_query_unclipped():
    answer = solution("scale drinks --query 11 4")
    assert (answer["rows"][1], answer["query"]) == (["5/6", "2/5"], ["3/2", "2/5"])
    assert "sweetness (x − 2) / 6" in text("scale drinks")


def test_scale_shows_an_irrational_deviation_as_a_root():
    assert "x (x − 2) / √(2/3)" in text("scale - --scaling z-score", "x,c\n1,a\n2,a\n3,b\n")


def test_knn_measures_exact_distances_after_scaling():
    command = "knn drinks --query 5 4 --scaling min-max"
    assert solution(command)["squared_distances"][:2] == ["29/100", "1/9"]
    assert "(1 − 0.5)² + (0.2 − 0.4)² = 0.29" in text(command)


def test_knn_says_what_each_named_rule_makes_of_a_tie():
    shown = text("knn drinks --query 5 5")
    assert "earliest tied rows vote hit hit hit hit latest tied rows vote kit" in shown


def test_choose_k_gives_every_best_k_and_the_ranges():
    assert solution("choose-k drinks")["best"] == [1, 3]
    assert "(9 to 12, by ties)" in text("choose-k wachstum -k 1")


def test_kd_tree_traces_visits_and_pruning():
    answer = solution("kd-tree drinks --query 8 4")
    assert (answer["visited"], answer["pruned"], answer["labels"]) == ([2, 1, 0], [3], ["hit"])
    assert "is 4 away, more than 1: prune rows 4, 5 and 6." in text("kd-tree drinks --query 8 4")
    assert list(solution("kd-tree drinks")) == ["tree"]


def test_naive_bayes_works_from_a_table_of_counts():
    command = "naive-bayes fruit-counts --query long sweet yellow"
    scores = solution(f"{command} --alpha 0")["scores"]
    assert scores == {"banana": "63/250", "orange": 0, "other": "3/160"}
    assert "(400 + 1) / (500 + 2 × 1)" in text(command)
    assert "banana 0.928335" in text(command)


def test_naive_bayes_explains_scores_that_are_all_zero():
    command, table = "naive-bayes - --query x r --alpha 0", "f,g,c\nx,p,a\ny,r,b\n"
    assert "Every score is 0" in text(command, table)
    assert solution(command, table)["posteriors"] is None


def test_naive_bayes_says_when_it_widens_a_bell():
    assert "variance 0, widened to" in text("naive-bayes - --query 9", "x,c\n1,a\n2,b\n4,b\n")


def test_naive_bayes_writes_scores_of_thousands_of_digits():
    header = ",".join(f"f{n}" for n in range(400))
    table = f"{header},c\n{'x,' * 400}a\n{'y,' * 400}b\n"
    command = f"naive-bayes - --alpha 1e-20 --query {'y ' * 400}"
    assert len(solution(command, table)["scores"]["a"]) > 8000
    assert text(command, table).endswith("Verdict: b")


@pytest.mark.parametrize(
    ("command", "rule"),
    [
        ("scale weather.nominal", "needs a numeric attribute"),
        ("choose-k drinks -k 6", "from 1 to 5"),
        ("kd-tree wachstum", "'Feuchte' is not"),
        ("kd-tree drinks --query 1 1 -k 7", "number of rows, 6"),
        ("naive-bayes drinks --query 1 1 --alpha -1", "0 or more"),
        ("naive-bayes drinks --query 1 1 --alpha 1/0", "not a number"),
        ("naive-bayes fruit-counts --query short sweet yellow", "not_long"),
    ],
)
def test_bad_input_is_told_the_rule(command, rule):
    result = solve(command)
    assert result.exit_code == 2
    assert rule in result.stderr
