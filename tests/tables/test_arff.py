from fractions import Fraction

import pytest

from exercises.tables import TableError, read_table

HEAD = "@relation r\n@attribute x numeric\n@attribute y {a,b}\n@data\n"


def read(text, filename="table.arff"):
    return read_table(text.encode(), filename)


def test_it_reads_quotes_comments_and_declared_values():
    table = read(
        r"""% Menus, 100% invented
        @RELATION 'a menu'
        @ATTRIBUTE 'main dish' {'fish, fried', "50% off", 'chef\'s', unused} % four of them
        @attribute price	REAL
        @attribute stars{3, 2, 1}
        @attribute note string
        @attribute class {yes,no}

        @DATA
        'chef\'s', 1.250, 1, 12, no
        % a comment among the rows
        "50% off",?,3,fine,yes % and one after a row
        'fish, fried'	-2	?	fine	No
        """
    )
    assert table.names == ("main dish", "price", "stars", "note")
    assert table.attributes[0].values == ("fish, fried", "50% off", "chef's", "unused")
    assert table.classes == ("yes", "no")
    assert table.examples == [
        (("chef's", Fraction(5, 4), "1", "12"), "no"),
        (("50% off", None, "3", "fine"), "yes"),
        (("fish, fried", -2, None, "fine"), "no"),
    ]


def test_a_sparse_row_leaves_out_zeros_and_first_values():
    assert read(HEAD + "{0 7}\n{1 b}\n{}").examples == [((7,), "a"), ((0,), "b"), ((0,), "a")]


def test_it_is_recognised_under_another_name():
    assert read(HEAD + "1,b", "table.txt").examples == [((1,), "b")]


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (HEAD, "no rows"),
        (HEAD + "1,c", "Line 5 has `c` in column `y`, whose declared values are: a, b"),
        (HEAD + "one,a", "line 5 has `one`"),
        (HEAD + "1,a\n2", "line 6 has 1"),
        (HEAD + "1,'a", "Line 5 .*Close every quote"),
        (HEAD + "{2 a}", "Line 5 cannot be read"),
        ("@attribute bag relational\n", "Line 1 cannot be read"),
    ],
)
def test_an_unfit_file_is_told_the_cause(text, complaint):
    with pytest.raises(TableError, match=complaint):
        read(text)
