import json
import shlex
from math import exp

import pytest
from click.testing import CliRunner

from tiebreak.cli import main

CORNER = "a,b,class\n2,0,yes\n2,1,yes\n0,0,no\n5,5,yes\n"
XOR = "a,b,class\n0,0,p\n1,1,p\n0,1,q\n1,0,q\n"


def solve(command, table=CORNER):
    arguments = ["solve", *shlex.split(command)]
    return CliRunner().invoke(main, arguments, input=table, catch_exceptions=False)


def solution(command):
    return json.loads(solve(f"{command} --format json").stdout)


def test_svm_gives_the_boundary_the_margin_and_each_rows_role():
    assert solution("svm - --query 1 -7") == {
        "positive": "yes",
        "negative": "no",
        "w": [1, 0],
        "b": -1,
        "squared_margin": 1,
        "margin": 1,
        "width": 2,
        "functional_margins": [1, 1, 1, 4],
        "alphas": ["1/2", 0, "1/2", 0],
        "on_margin": [0, 1, 2],
        "must_carry": [0, 2],
        "may_carry": [],
        "cannot_carry": [1],
        "query": {"decision": 0, "labels": ["no", "yes"]},
    }


@pytest.mark.parametrize(
    ("options", "line"),
    [
        ("", "w = Σ α y x = 0.5 × (2, 0) − 0.5 × (0, 0) = (1, 0)"),
        ("", "α = 0 in every solution: row 2."),
        ("", "Full width: 2/‖w‖ = 2/√1 = 2"),
        ("--positive no", "Answer: w = (−1, 0), b = 1"),
        ("--support 1,3", "rows 1 and 3: right."),
        ("--support '1 2 3'", "rows 1, 2 and 3: right."),
        ("--support '2 3'", "Needed as well: row 1."),
        ("--support '1 3 4'", "Not on the margin: row 4."),
        ("--boundary '2,5 0 -5/2'", "right. It is the one above times 2.5"),
        ("--boundary '-1 0 1'", "has no on the positive side"),
        ("--boundary '2 0 -1'", "narrower margin"),
        ("--boundary '0 0 0'", "does not put every row"),
    ],
)
def test_svm_shows_its_working_and_checks_answers(options, line):
    assert line in solve(f"svm - {options}").stdout


def test_a_polynomial_kernel_is_worked_exactly():
    assert "K(x, z) = 6^2 = 36" in solve("kernel polynomial -x '(1, 2)' -z '3 1'").stdout
    assert solution("kernel polynomial -x '-1/3 0' -z '1; 0,5' --degree 3")["exact"] == "8/27"


def test_an_rbf_kernel_takes_sigma_or_gamma():
    found = solution("kernel rbf -x '1 2' -z '3 1' --sigma 2")
    assert found == solution("kernel rbf -x '1 2' -z '3 1' --gamma 1/8")
    assert (found["argument"], found["exact"], found["value"]) == ("-5/8", None, exp(-5 / 8))


@pytest.mark.parametrize(
    ("command", "rule"),
    [
        ("svm -", "(0.5, 0.5) lies among the points of both"),
        ("svm iris", "exactly two classes"),
        ("svm weather.numeric", "'outlook' holds text"),
        ("svm breast-cancer-wdbc", "12 features"),
        ("svm drinks --positive maybe", "positive class must be"),
        ("svm drinks --support 9", "from 1 to 6"),
        ("svm drinks --boundary '1 2'", "2 weights and then b"),
        ("kernel linear -x 1,2 -z 3,1", "may separate numbers or start the decimals"),
        ("kernel linear -x '1 2' -z 3", "one length"),
        ("kernel linear -x nan -z 3", "needs a number"),
        ("kernel linear -x 1e99 -z 3", "up to 1e12"),
        ("kernel linear -x 1 -z 3 --degree 3", "takes no --degree"),
        ("kernel rbf -x 1 -z 3 --sigma 0", "greater than 0"),
        ("kernel polynomial -x 1e12 -z 1e12 --gamma 1e12 --degree 10", "at most 1e300"),
    ],
)
def test_bad_input_names_the_rule(command, rule):
    result = solve(command, XOR)
    assert result.exit_code == 2
    assert rule in result.stderr
