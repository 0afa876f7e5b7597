import pytest

from tests.code.rehearsal import edited, verdict

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")


@pytest.mark.parametrize(
    ("file", "old", "new", "named"),
    [
        ("sample_variance", "math.log(len(rows))", "0", ("no-prior",)),
        ("with_numpy", ".var(", ".std(", ("variance-or-deviation",)),
        ("with_numpy", " + 1e-6", "", ("zero-variance",)),
        ("sample_variance", " - max(logs.values())", "", ("underflow",)),
        ("with_numpy", "own.var", "table.var", ()),
        ("with_numpy", "1e-6", "0.01", ()),
    ],
)
def test_a_slip_loses_marks_and_gets_its_own_name_or_none(file, old, new, named):
    assert verdict("gaussian-bayes", edited("gaussian-bayes", old, new, file)) == named
