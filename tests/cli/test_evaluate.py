import json
import os
import pty
import subprocess
import sys

import pytest
from click.testing import CliRunner

from content import DATA
from exercises.tables import built_in
from tiebreak.cli import main
from tiebreak.cli.evaluate.methods import LEARNERS

PETS = "size,fur,pet\n1,long,cat\n2,short,cat\n3,long,?\n8,short,dog\n9,long,dog\n7,long,dog\n"
SCORES = "actual,score,predicted\nill,0.9,ILL\nill,0.4,well\nwell,0.4,well\nwell,0.1,well\n"


def run(command, table=None):
    words = command.split() if isinstance(command, str) else command
    return CliRunner().invoke(main, words, input=table, catch_exceptions=False)


def found(command, table=None):
    return json.loads(run(f"{command} --format json", table).stdout)


@pytest.fixture
def pets(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "pets.csv").write_text(PETS)


@pytest.mark.parametrize("method", sorted(set(LEARNERS) - {"zero-r"}))
def test_every_method_beats_zero_r_on_iris(method):
    result = found(f"evaluate {method} iris --folds 2")
    assert result["correct"] > 130
    assert result["zero_r"] == {"correct": 50, "total": 150, "accuracy": "1/3"}
    pairs = zip(result["predicted"], built_in("iris").labels, strict=True)
    assert sum(predicted == actual for predicted, actual in pairs) == result["correct"]


@pytest.mark.parametrize("method", LEARNERS)
def test_every_method_takes_new_values_and_counts_only_rows_with_a_class(pets, method):
    test = "PET;Fur;Size\ndog;none;8,5\n?;Long;9\nfish;?;8\n"
    result = found(f"evaluate {method} pets.csv --test -", test)
    assert (result["predicted"], result["correct"], result["total"]) == (["dog"] * 3, 1, 2)


def test_without_a_test_it_says_that_it_used_the_training_rows():
    text = run("evaluate id3 weather.nominal").stdout
    assert "Tested on the training rows" in text
    assert "14 of 14  9 of 14" in text


def test_without_classes_it_lists_the_predictions(pets):
    text = run("evaluate id3 pets.csv --test -", "size,fur\n1,long\n").stdout
    assert "there are no measures" in text
    assert "1    cat" in text


def test_it_counts_the_predictions_that_depended_on_a_tie():
    assert "16 of 16 predictions depended on a tie" in run("evaluate zero-r wachstum").stdout


def test_an_option_reaches_the_learner():
    assert found("evaluate knn drinks --folds 6 -k 3")["correct"] == 6
    assert found("evaluate knn drinks --folds 6 -k 5")["correct"] == 0


def test_knn_reports_the_range_that_ties_allow():
    assert found("evaluate knn wachstum --folds 16 -k 1")["correct_range"] == [9, 12]
    assert "from 9 to 12 of 16" in run("evaluate knn wachstum --folds 16 -k 1").stdout


@pytest.mark.parametrize(("k", "span"), [(1, [9, 12]), (3, [6, 10]), (5, [6, 9])])
def test_a_row_without_a_class_does_not_change_the_range(k, span):
    table = (DATA / "wachstum.csv").read_text(encoding="utf-8") + "trocken,neutral,7,?\n"
    result = found(f"evaluate knn - --folds 16 -k {k}", table)
    assert result["correct_range"] == span
    assert (
        result["predicted"][:16] == found(f"evaluate knn wachstum --folds 16 -k {k}")["predicted"]
    )


def test_an_exported_tree_predicts_as_the_command_does():
    module = {}
    exec(run("evaluate c45 iris --export python").stdout, module)
    predicted = [module["predict"](row) for row in built_in("iris").rows]
    assert predicted == found("evaluate c45 iris")["predicted"]
    assert len(run("evaluate c45 iris --export rules").stdout.splitlines()) == 5
    assert len(json.loads(run("evaluate c45 iris --export json").stdout)["nodes"]) == 9


@pytest.mark.parametrize(
    ("command", "table", "cause"),
    [
        ("evaluate c45 iris -k 3", None, "-k does not apply to c45. It takes --min-rows"),
        ("evaluate id3 iris --seed 1", None, "--seed does not apply to id3 without --folds"),
        ("evaluate svm iris --degree 3", None, "only with --kernel polynomial"),
        ("evaluate c45 iris --unpruned --confidence 0.1", None, "only without --unpruned"),
        ("evaluate naive-bayes iris --alpha nan", None, "finite"),
        ("evaluate knn iris --export rules", None, "--export does not apply to knn"),
        ("evaluate c45 iris --test iris --folds 3", None, "not both"),
        ("evaluate c45 drinks --folds 7", None, "from 2 to the number of rows, 6"),
        ("evaluate c45 iris --test drinks", None, "drinks: The test rows need every attribute"),
        ("evaluate knn drinks -k 6 --folds 2", None, "In fold 1 of 2"),
        ("evaluate knn - -k 1", "x,c\n1,?\n2,a\n?,b\n", "row 3 has no 'x'"),
        ("evaluate c45 -", "x,c\n1,a\n2,a\n", "at least two classes"),
        ("evaluate c45 -", "x,c\n1,?\n2,?\n", "rows with a class"),
        ("solve confusion --tp 1", None, "all of --tp"),
        ("solve confusion -", "actual,predicted\nill,?\nwell,ill\n", "row 1 has none"),
        ("solve roc - --positive sick", SCORES, "Choose from"),
        ("solve roc - --positive ill --score predicted", SCORES, "needs a number"),
    ],
)
def test_bad_input_is_refused_with_its_cause(command, table, cause):
    result = run(command, table)
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr


def test_text_from_a_file_cannot_steer_the_terminal():
    text = run("evaluate zero-r -", "x,c\n1,\x1b]0;a\n2,b\n").stdout
    assert "\\x1b]0;a" in text
    assert "\x1b" not in text


def test_a_terminal_sees_a_progress_bar_while_the_command_waits():
    ours, theirs = pty.openpty()
    command = [sys.executable, "-m", "tiebreak", "evaluate", "zero-r", "-", "--format", "json"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": theirs}
    with subprocess.Popen(command, env={**os.environ, "TERM": "xterm"}, **pipes) as process:
        os.close(theirs)
        shown = b""
        while b"Reading" not in shown:
            shown += os.read(ours, 1000)
        output, _ = process.communicate(PETS.encode())
    os.close(ours)
    assert json.loads(output)["correct"] == 3


def test_confusion_gives_the_same_measures_from_a_table_and_from_counts():
    from_table = found("solve confusion - --positive ill", SCORES)
    from_counts = found("solve confusion --tp 1 --fp 0 --fn 1 --tn 2")
    assert from_table["confusion"] == from_counts["confusion"] == [[1, 1], [0, 2]]
    assert from_table["by_class"]["ill"] == from_counts["by_class"]["positive"]
    assert from_table["by_class"]["ill"]["f1"] == "2/3"
    assert "0/0, taken as 0" in run("solve confusion --tp 0 --fp 0 --fn 1 --tn 2").stdout


def test_roc_lets_tied_scores_enter_together():
    points = found("solve roc - --positive ill", SCORES)["points"]
    assert [list(point.values()) for point in points] == [
        [None, 0, 0],
        ["9/10", 0, "1/2"],
        ["2/5", "1/2", 1],
        ["1/10", 1, 1],
    ]
    assert "AUC = (3 + 1/2) / 4 = 7/8" in run("solve roc - --positive ill", SCORES).stdout


def test_an_ensemble_does_not_claim_to_be_free_of_ties():
    table = "x,y,c\n1,1,a\n2,2,b\n"  # x and y split equally well, and disagree on (1, 2).
    text = run("evaluate adaboost -", table).stdout
    assert "0 of 2 predictions ended in a tied vote." in text
    assert "Ties between splits are not counted" in text
    assert found("evaluate adaboost -", table)["ties_counted"] == "final-vote"
    assert found("evaluate id3 -", table)["ties_counted"] == "all"
