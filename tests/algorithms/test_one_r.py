from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from algorithms.errors import InputError
from algorithms.one_r import compare_attributes, one_r
from algorithms.table import Table
from exercises.tables import built_in
from tests.support.published import published_split


def column(values, labels, declared=None):
    return Table.from_columns(["x", "class"], [list(values), list(labels)], declared=declared)


def right(model, table):
    return sum(map(str.__eq__, model.predict(table).labels, table.labels))


def test_outlook_and_humidity_tie_on_the_weather():
    comparison = compare_attributes(built_in("weather.nominal"))
    assert comparison.best_names == ("outlook", "humidity")
    assert [rule_set.errors for rule_set in comparison.rule_sets] == [4, 5, 4, 5]


def test_the_paper_form_keeps_tied_classes_and_tied_cuts():
    _, acidity, *cuts = compare_attributes(built_in("wachstum")).rule_sets
    assert {rule.branch.value: rule.labels for rule in acidity.rules}["alkalisch"] == (
        "gut",
        "schlecht",
    )
    assert [cut.threshold.low for cut in cuts] == [3, 5, 6, 7, 10]


def test_odor_tells_most_mushrooms():
    table = built_in("mushroom")
    assert compare_attributes(table).best_names == ("odor",)
    assert right(one_r(table), table) == 8004
    train, test = published_split("mushroom")
    assert right(one_r(train), test) == 2406


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.tuples(*[st.sampled_from([*"pqr", None])] * 3, st.sampled_from("abc"))))
def test_both_forms_find_the_fewest_errors_on_nominal_attributes(rows):
    rows = [("p", "p", "p", "a"), ("q", "q", "q", "b"), *rows]
    hits = {
        name: sum(
            max(Counter(row[-1] for row in rows if row[place] == value).values())
            for value in {row[place] for row in rows}
        )
        for place, name in enumerate("xyz")
    }
    most, table = max(hits.values()), Table.from_rows([*"xyz", "class"], rows)
    assert compare_attributes(table).best_names == tuple(n for n in hits if hits[n] == most)
    assert right(one_r(table), table) == most


def test_an_interval_grows_until_its_majority_fills_a_bucket():
    table = column(range(9), "aaabbbaaa")
    assert one_r(table).describe().splitlines()[0] == "if x is known then a"
    assert one_r(table, bucket=3).describe().splitlines() == [
        "if x < 2.5 then a",
        "if 2.5 <= x < 5.5 then b",
        "if x >= 5.5 then a",
        "Right on 9 of 9 training rows.",
    ]


def test_a_boundary_belongs_to_the_interval_above():
    assert one_r(column([1, 3], "ab"), bucket=1).predict([[1.9], [2]]).labels == ["a", "b"]


def test_a_missing_value_has_its_own_rule_and_a_row_without_a_class_is_left_out():
    model = one_r(column([1, 2, None, None, None], ["a", "a", "b", None, None]))
    assert model.predict([[None], [7]]).labels == ["b", "a"]


def test_a_value_without_rows_gets_the_first_class_as_a_tie():
    model = one_r(column("pqq", "abb", declared={"x": "pqr"}))
    predictions = model.predict([["r"], ["new"], [None], ["q"]])
    assert predictions.labels == ["a", "a", "a", "b"]
    assert predictions.tied.tolist() == [True, True, True, False]


def test_a_prediction_is_tied_where_an_equally_good_attribute_disagrees():
    model = one_r(Table.from_rows(["x", "y", "class"], [["p", "p", "a"], ["q", "q", "b"]]))
    predictions = model.predict([["p", "p"], ["p", "q"]])
    assert predictions.labels == ["a", "a"]
    assert predictions.tied.tolist() == [False, True]


@pytest.mark.parametrize(
    ("call", "rule"),
    [
        (lambda: one_r(column([1, 2], "ab"), bucket=0), "at least 1 row"),
        (lambda: one_r(column([1, 2], "aa")), "two classes"),
        (lambda: one_r(column([None, None, 1], ["a", "b", None])), "a known value"),
        (lambda: compare_attributes(column([1, 1], "ab")), "two different values"),
    ],
)
def test_bad_input_names_the_rule(call, rule):
    with pytest.raises(InputError, match=rule):
        call()
