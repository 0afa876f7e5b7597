import pytest

from exercises.questions.forms import Question


def test_a_key_that_may_be_a_thousand_or_one_is_refused():
    with pytest.raises(ValueError, match="two ways"):
        Question("How many?", number="1,000")


@pytest.mark.parametrize(("number", "places"), [("1,125", 3), ("1.125", None), ("9/8", None)])
def test_a_key_with_one_meaning_is_read(number, places):
    assert Question("How much?", number=number, places=places).read_key() == 1.125
