import pytest

from tests.code.rehearsal import edited, verdict


@pytest.mark.parametrize(
    ("old", "new", "named"),
    [
        ("entropy(labels) - remainder", "1 - remainder", ()),
        ("len(part) / len(labels)", "len(part) / len(branches)", ()),
        ("entropy(labels) - remainder", "min(1, entropy(labels) - remainder)", ()),
        ("from math import log2", "from math import log10 as log2", ("wrong-base",)),
        ("entropy(labels) - remainder", "remainder - entropy(labels)", ("lost-minus",)),
    ],
)
def test_other_wrong_solutions_lose_marks_and_get_no_false_name(old, new, named):
    assert verdict("information-gain", edited("information-gain", old, new)) == named
