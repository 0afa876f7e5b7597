import pytest

from tests.code.rehearsal import edited, verdict


@pytest.mark.parametrize(
    ("old", "new", "named"),
    [
        ("return min(attributes,", "return min(attributes[1:] or [0],", ()),
        ("return min(attributes,", "return min(attributes[:3],", ()),
        ("features[attribute]][label] += 1", "features[attribute]][label] = 1", ()),
        ("votes.total() - max(votes.values())", "-max(votes.values()) / votes.total()", ()),
        ("return min(", "return max(", ("most-errors",)),
    ],
)
def test_other_wrong_solutions_lose_marks_and_get_no_false_name(old, new, named):
    assert verdict("root-split", edited("root-split", old, new)) == named
