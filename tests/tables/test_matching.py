from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from exercises.tables import TableError, read_table, read_test_table

TRAIN = read_table(b"Room,age,verdict\nhall,1,Yes\n12,2,No\nattic,3,No\nyard,4,No\n", "train.csv")


def read(text, training=TRAIN, filename="test.csv"):
    table = read_test_table(text.encode(), filename, training)
    return list(zip(table.rows, table.target.decode(table.label_codes), strict=True))


@pytest.mark.parametrize(
    "text",
    [
        "Room,age,verdict\nhall,2.5,No\n",
        "VERDICT;AGE;room\nno;2,5;HALL\n",
        "Results of May,,,\nid,Room,age,verdict\n7,hall,2.5,No\n",
        "@attribute age real\n@attribute room {x,hall}\n@attribute verdict {no,yes}\n"
        "@data\n2.5,hall,no\n",
    ],
)
def test_columns_are_found_by_name_and_values_get_the_training_spelling(text):
    assert read(text) == [(("hall", Fraction(5, 2)), "No")]


def test_a_column_keeps_its_training_kind_whatever_it_looks_like():
    assert read("Room,age,verdict\n12,?,No\n13,NA,Maybe\n") == [
        (("12", None), "No"),
        (("13", None), "Maybe"),
    ]


@pytest.mark.parametrize("text", ["Room,age\nhall,1\n", "Room,age,verdict\nhall,1,?\n"])
def test_the_class_may_be_unknown_or_absent(text):
    assert read(text) == [(("hall", 1), None)]


def test_a_single_attribute_needs_no_other_column():
    training = read_table(b"sky,play\nsun,yes\nrain,no\n", "train.csv")
    assert read("sky\nsun\n\nrain\n", training) == [(("sun",), None), (("rain",), None)]


def test_a_code_is_the_same_however_its_number_is_written():
    training = read_table(b"x,class\n1,0\n2,1\n", "train.csv")
    assert read("x,class\n5,1.0\n", training) == [((5,), "1")]


def test_letter_case_counts_where_training_tells_values_apart_by_it():
    training = read_table(b"gene,c\nAA,x\nAa,y\n", "train.csv", nominal=["gene"])
    assert [row for row, _ in read("gene,c\nAa,x\naa,x\n", training)] == [("Aa",), ("aa",)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Room,verdict\nhall,No\n", "no column is named `age`"),
        ("Room,age,verdict\nhall,old,No\n", "line 2 has `old`"),
        ("Room,age,age\nhall,1,2\n", "Two columns are named `age`"),
        ("Room,age,verdict\n", "no rows"),
    ],
)
def test_a_test_file_that_does_not_fit_is_refused_with_the_cause(text, cause):
    with pytest.raises(TableError, match=cause):
        read(text)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.from_regex(r"-?[0-9]{1,18}(\.[0-9]{1,18})?", fullmatch=True), min_size=1))
def test_a_column_that_is_read_at_once_keeps_every_digit(texts):
    text = "x,class\n" + "".join(f"{number},a\n" for number in texts)
    assert read_table(text.encode(), "a.csv").rows == tuple((Fraction(t),) for t in texts)
