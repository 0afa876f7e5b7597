import pytest

from tests.code.rehearsal import edited, verdict

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")


@pytest.mark.parametrize(
    ("file", "old", "new", "named"),
    [
        ("with_numpy", "sizes * np.exp", "np.exp", ("no-prior",)),
        ("in_fractions", "+ added", "+ alpha * len(sizes)", ("wrong-denominator",)),
        ("in_fractions", "(str(alpha))", "(str(alpha or 1))", ()),
        ("solution", "score / total", "round(score / total, 2)", ()),
        ("solution", "score / total", "score / (total + 1e-9)", ()),
        ("solution", "enumerate(query)", "enumerate(query[:2])", ()),
    ],
)
def test_a_slip_loses_marks_and_gets_its_own_name_or_none(file, old, new, named):
    assert verdict("naive-bayes", edited("naive-bayes", old, new, file)) == named
