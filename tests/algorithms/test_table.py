import doctest
import pkgutil
from decimal import Decimal
from fractions import Fraction
from importlib import import_module

import numpy as np
import pytest

import algorithms
from algorithms.errors import InputError
from algorithms.table import Table

HEADER = ["sky", "heat", "play"]
ROWS = [["sun", 0.3, "no"], ["rain", None, "yes"], [None, 0.1, "yes"]]
TABLE = Table.from_rows(HEADER, ROWS)


def test_numbers_stay_as_written():
    assert TABLE.rows == (("sun", Fraction(3, 10)), ("rain", None), (None, Fraction(1, 10)))


def test_it_offers_codes_and_floats():
    assert TABLE.codes.tolist() == [[0, 1], [1, -1], [-1, 0]]
    np.testing.assert_array_equal(TABLE.floats, [[0, 0.3], [1, np.nan], [np.nan, 0.1]])


def test_one_number_in_three_types_is_one_value():
    table = Table.from_rows("xy", [[0.1, "a"], [Fraction(1, 10), "a"], [Decimal("0.10"), "b"]])
    assert table.attributes[0].values == (Fraction(1, 10),)


def test_declared_values_keep_their_order_even_if_unused():
    table = Table.from_rows(HEADER, ROWS, declared={"play": ["yes", "maybe", "no"]})
    assert (table.classes, table.class_counts) == (("yes", "maybe", "no"), (2, 0, 1))


def test_any_column_can_be_the_class():
    table = Table.from_rows(HEADER, ROWS, target="heat").labelled()
    assert table.examples == [(("sun", "no"), "0.3"), ((None, "yes"), "0.1")]


@pytest.mark.parametrize("rows", [[1, 2], (1, 2), range(1, 3), np.array([False, True, True])])
def test_a_subset_keeps_the_meaning_of_its_codes(rows):
    subset = TABLE.subset(rows)
    assert (subset.rows, subset.class_counts) == (TABLE.rows[1:], (0, 2))


def test_it_cannot_be_changed():
    for array in (TABLE.codes, TABLE.label_codes, TABLE.floats, TABLE.subset([0]).codes):
        with pytest.raises(ValueError, match="read-only"):
            array[0] = 1


@pytest.mark.parametrize(
    ("call", "rule"),
    [
        (lambda: Table.from_rows("xy", []), "at least one row"),
        (lambda: Table.from_rows("y", [["a"]]), "at least two columns"),
        (lambda: Table.from_rows("xx", [[1, "a"]]), "'x' is repeated"),
        (lambda: Table.from_rows("xy", [[1, "a"], [2]]), "row 2 has 1"),
        (lambda: Table.from_rows("xy", [[float("nan"), "a"]]), "finite"),
        (lambda: Table.from_rows("xy", [[1, "a"], ["one", "b"]]), "numbers and 'one'"),
        (lambda: Table.from_rows("xy", [[1, "a"]], target="z"), "none is named 'z'"),
        (lambda: Table.from_rows("xy", [[1, "a"]], declared={"y": ["b"]}), "must be declared"),
        (TABLE.require_numbers, "row 2 has no 'heat'"),
        (TABLE.subset([1, 2]).require_classes, "at least two classes"),
    ],
)
def test_bad_input_is_told_the_rule(call, rule):
    with pytest.raises(InputError, match=rule):
        call()


def test_the_examples_in_the_docstrings_are_true():
    names = [module.name for module in pkgutil.walk_packages(algorithms.__path__, "algorithms.")]
    results = [doctest.testmod(import_module(name)) for name in names]
    assert sum(result.attempted for result in results) > 0
    assert sum(result.failed for result in results) == 0
