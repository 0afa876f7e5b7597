"""Slips made in other ways than the catalogued files make them, each an edit to a right file."""

import pytest

from exercises import code
from exercises.code.diagnosis import diagnose, rehearse
from tests.code.rehearsal import case_set, defined_by, right_files

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")

SLIPS = [
    ("naive-bayes", "with_numpy", "sizes * np.exp", "np.exp", "no-prior"),
    ("naive-bayes", "in_fractions", "+ added", "+ alpha * len(sizes)", "wrong-denominator"),
    ("naive-bayes", "in_fractions", "(str(alpha))", "(str(alpha or 1))", None),
    ("naive-bayes", "solution", "score / total", "round(score / total, 2)", None),
    ("naive-bayes", "solution", "score / total", "score / (total + 1e-9)", None),
    ("naive-bayes", "solution", "enumerate(query)", "enumerate(query[:2])", None),
    ("gaussian-bayes", "sample_variance", "math.log(len(rows))", "0", "no-prior"),
    ("gaussian-bayes", "with_numpy", ".var(", ".std(", "variance-or-deviation"),
    ("gaussian-bayes", "with_numpy", " + 1e-6", "", "zero-variance"),
    ("gaussian-bayes", "sample_variance", " - max(logs.values())", "", "underflow"),
    ("gaussian-bayes", "with_numpy", "own.var", "table.var", None),
    ("gaussian-bayes", "with_numpy", "1e-6", "0.01", None),
    ("adaboost", "with_numpy", "np.log(odds) / 2", "np.log(odds)", "no-half"),
    ("adaboost", "with_numpy", "*= odds", "*= 1", "ignores-weights"),
    ("adaboost", "with_numpy", "*= odds", "/= odds", "wrong-direction"),
    ("adaboost", "midpoints", "+= stumps[-1][-1]", "+= 1", "unweighted-vote"),
    (
        "adaboost",
        "midpoints",
        "[(None, None, label, label) for label in labels]",
        "[]",
        "no-constant-stump",
    ),
    ("adaboost", "midpoints", "permutations(labels)", "[labels]", None),
    ("adaboost", "midpoints", "(low + high) / 2", "(low + high) // 2", None),
]


@pytest.mark.parametrize(("slug", "name", "right", "wrong", "mistake"), SLIPS)
def test_a_slip_loses_marks_and_gets_its_own_name_or_none(slug, name, right, wrong, mistake):
    task, cases = code.get_task(slug), case_set(slug, 0)
    source = next(path for path in right_files(slug) if path.stem == name).read_text()
    solution = defined_by(task, source.replace(right, wrong))
    observed = [rehearse(task, solution, case) for case in cases.cases]
    assert not all(seen.right for seen in observed)
    assert diagnose(task, cases, observed) == ((mistake,) if mistake else ())


@pytest.mark.parametrize(
    "stump",
    [
        None,
        [0, 1.5, "a", "b"],
        [1, 1.5, "a", "b", 0.5493],
        [[0], 1.5, "a", "b", 0.5493],
        [0, "1.5", "a", "b", 0.5493],
        [0, 1.5, ["a"], "b", 0.5493],
        [0, 1.5, "a", "b", float("nan")],
        [0, 1.5, "a", "b", 10**400],
    ],
)
def test_a_malformed_stump_is_wrong_and_still_explained(stump):
    task = code.get_task("adaboost")
    case = task.case(([([1], "a"), ([2], "b"), ([3], "a"), ([4], "b")], 1, [[1]]))
    assert task.accepts(case, [[[0, 1.5, "a", "b", 0.5493]], ["a"]])
    seen = rehearse(task, lambda *_: ([stump], ["a"]), case)
    assert not seen.right
    assert "round 1" in next(iter(task.work_out(seen))).render()
