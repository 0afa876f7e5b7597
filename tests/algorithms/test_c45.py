import inspect
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import binomtest

from algorithms.errors import InputError
from algorithms.table import Table
from algorithms.trees import walk
from algorithms.trees.c45 import Formula, Verdict, c45, c45_steps, estimate, prune_or_keep
from exercises.tables import built_in


def counted(text):
    """A table from words such as ap+3: three rows with x = a, y = p and the class +."""
    rows = [list(word[:3]) for word in text.split() for _ in range(int(word[3:]))]
    return Table.from_rows(["x", "y", "class"], rows)


def numbers(values, labels):
    return Table.from_columns(["x", "class"], [list(values), list(labels)])


def outline(tree):
    return tree.describe().partition("\n\n")[0].splitlines()


def test_it_grows_quinlans_weather_tree():
    assert sorted(outline(c45(built_in("weather.numeric")))) == [
        "outlook = overcast: yes (4)",
        "outlook = rainy",
        "outlook = sunny",
        "|   humidity <= 75: yes (2)",
        "|   humidity > 75: no (3)",
        "|   windy = FALSE: yes (3)",
        "|   windy = TRUE: no (2)",
    ]


@pytest.mark.parametrize(
    ("rows", "shortfall", "winner"),
    [
        ("ap+3 ap-5 aq+3 ar+1 ar-4 bp+4 bq+2 bq-4 br+1", 0.0006, 0),
        ("ap-3 ar+3 ar-1 bq+1 bq-5 br-4", 0.0015, 1),
    ],
)
def test_a_gain_may_fall_short_of_the_average_by_a_thousandth(rows, shortfall, winner):
    working = c45_steps(counted(rows))
    x, y = working.root.candidates
    assert x.ratio > y.ratio
    assert working.root.average_gain - x.gain == pytest.approx(shortfall, abs=5e-5)
    assert working.grown.root.attribute == winner


@pytest.mark.parametrize("rare", [24, 25])
def test_a_side_of_a_cut_never_needs_more_than_25_rows(rare):
    # Without the cap, a side would need 0.1 × 800 / 2 = 40 rows.
    assert c45(numbers(range(1, 801), "a" * rare + "b" * (800 - rare))).root.threshold == 25


def test_a_leaf_wins_if_it_is_worse_by_less_than_a_tenth():
    working = c45_steps(counted("ap+4 ap-4 aq+1 aq-5 ar+2 bq+1 bq-3"))
    [step] = working.steps
    assert 0.09 < step.decision.leaf.expected - step.decision.subtree < 0.1
    assert working.tree.size == 1


def test_a_subtree_stays_if_it_is_better_by_more_than_a_tenth():
    decision = prune_or_keep([(3, 0), (1, 2)])
    assert 0.1 < decision.leaf.expected - decision.subtree < 0.2
    assert decision.verdict is Verdict.KEEP


def test_a_branch_is_raised_if_it_is_worse_by_less_than_a_tenth():
    table = counted("ap+3 ap-5 aq+5 ar+4 ar-1 bq+3 bq-5")
    working = c45_steps(table)
    assert 0 < working.steps[1].decision.raised - working.steps[1].decision.subtree < 0.1
    assert outline(working.tree) == ["x = a: + (18/6)", "x = b: - (8/3)"]
    assert outline(c45(table, raising=False)) == outline(working.grown)


def test_the_last_of_two_equally_heavy_branches_is_the_one_to_raise():
    # The branches y = p and y = r have 11 rows each, and only r keeps its test of x.
    r_last = counted("ap+4 aq-3 ar+5 ar-3 bp+3 bp-4 bq-5 br-3")
    p_last = counted("ar+5 ar-3 aq-3 ap+4 bp+3 bp-4 bq-5 br-3")
    assert outline(c45(r_last)) == ["x = a: + (15/6)", "x = b: - (15/3)"]
    assert c45(p_last).root.attribute == 1


def pairs_with(other):
    """Twenty rows, whose first attribute has ten values that tell the class."""
    rows = [[f"pair{row // 2}", other(row), "+" if row < 10 else "-"] for row in range(20)]
    return Table.from_rows(["pair", "other", "class"], rows)


def test_an_attribute_with_many_values_does_not_lift_the_average():
    working = c45_steps(pairs_with(lambda row: "low" if row < 8 else "high"))
    pair, other = working.root.candidates
    assert other.gain < pair.gain - 0.1
    assert working.grown.root.attribute == 1


def test_an_attribute_with_many_values_may_still_win():
    assert c45(pairs_with(lambda row: "ab"[row % 2]), pruned=False).root.attribute == 0


def test_a_node_with_no_gain_to_average_is_a_leaf():
    assert c45(pairs_with(lambda row: "same"), pruned=False).size == 1


def test_many_values_count_in_the_average_if_all_attributes_have_them():
    assert c45(pairs_with(lambda row: f"id{row}"), pruned=False).root.attribute == 0


def test_a_threshold_may_come_from_a_row_without_a_class():
    assert c45(numbers([1, 2, 8, 9, 4], [*"aabb", None])).root.threshold == 4


def test_a_threshold_never_comes_from_a_test_row():
    assert c45(numbers([1, 2, 8, 9, 4], "aabba").subset(range(4))).root.threshold == 2


def test_values_within_a_hundred_thousandth_are_not_cut_apart():
    assert c45(numbers([1, 1, 1.000009, 1.000009], "aabb")).size == 1
    assert c45(numbers([1, 1, 1.000011, 1.000011], "aabb")).size == 3


def test_a_value_within_a_millionth_of_the_threshold_is_at_most_it():
    tree = c45(numbers([0.1, 0.1234567, 0.8, 0.9], "aabb"))
    assert tree.predict([[0.1234575], [0.1234578]]).labels == ["a", "b"]


def test_a_threshold_has_no_more_decimals_than_the_values_near_it():
    tree = c45(numbers([0.001003, 0.0042, 0.008, 0.009], "aabb"))
    assert outline(tree) == ["x <= 0.0042: a (2)", "x > 0.0042: b (2)"]


def test_a_cut_divides_the_rows_even_where_the_margin_would_hide_it():
    # The threshold is first taken from the 0, and 0.000001 is neither above that nor at most it.
    tree = c45(numbers([0, 0.000001, 0.000001, 1, 1], [None, *"aabb"]))
    assert outline(tree) == ["x <= 0.000001: a (2)", "x > 0.000001: b (2)"]


def test_a_row_without_the_value_is_shared_between_the_branches():
    tree = c45(numbers([*range(6), *range(10, 13), None], "aaaaaabbbb"))
    assert outline(tree) == ["x <= 5: a (6.67/0.67)", "x > 5: b (3.33)"]
    assert tree.predict([[None]]).scores[0] == pytest.approx([0.6, 0.4])


def test_an_unseen_value_gets_the_majority_of_its_node():
    assert c45(counted("ap+3 bp-5")).predict([["new", "p"]]).labels == ["-"]


def test_a_tie_between_attributes_goes_to_the_first_and_is_reported():
    tree = c45(counted("ap+3 bq-3"))
    assert tree.root.attribute == 0
    assert tree.predict([["a", "q"]]).tied.all()
    assert not c45(counted("ap+5 bp-5")).predict([["a", "p"]]).tied.any()


def test_a_deep_tree_needs_no_deep_stack():
    table = numbers(range(3000), [row // 25 % 2 for row in range(3000)])
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(len(inspect.stack(0)) + 60)
    try:
        tree = c45(table)
    finally:
        sys.setrecursionlimit(limit)
    assert tree.depth > 100
    assert tree.predict(table).labels == list(table.labels)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(
    st.lists(
        st.tuples(
            st.none() | st.integers(0, 9), st.sampled_from([*"pqr", None]), st.sampled_from("abc")
        ),
        min_size=15,
        max_size=50,
    )
)
def test_pruning_keeps_all_weight_and_never_grows_the_tree(rows):
    table = Table.from_rows(["x", "y", "class"], [(0, "p", "a"), (1, "q", "b"), *rows])
    working = c45_steps(table, min_rows=1)
    leaves = [visit.node.weights for visit in walk(working.tree.root) if visit.node.is_leaf]
    assert np.sum(leaves, axis=0) == pytest.approx(table.class_counts)
    assert working.tree.size <= working.grown.size
    assert working.tree.predict(table).scores.sum(axis=1) == pytest.approx(1)


def test_leaves_without_errors_have_quinlans_rates():
    assert [round(estimate(rows, 0).rate, 3) for rows in (6, 9, 1)] == [0.206, 0.143, 0.75]


@pytest.mark.parametrize(("rows", "errors"), [(16, 1), (14, 5), (200, 31)])
def test_the_rate_is_the_upper_end_of_wilsons_interval(rows, errors):
    interval = binomtest(errors, rows, alternative="less").proportion_ci(0.75, "wilsoncc")
    assert estimate(rows, errors).rate == pytest.approx(interval.high)


def test_the_estimate_covers_the_edge_cases():
    assert estimate(0, 0).expected == 0
    assert estimate(2.25, 2).expected == 2.25
    half = estimate(8, 0.5)
    assert half.formula is Formula.PART_OF_AN_ERROR
    assert 2 * half.expected == pytest.approx(estimate(8, 0).expected + estimate(8, 1).expected)


@pytest.mark.parametrize(
    ("call", "rule"),
    [
        (lambda table: c45(table, min_rows=0), "at least 1 row"),
        (lambda table: c45(table, confidence=0), "confidence"),
        (lambda table: c45(table, confidence=0.6), "confidence"),
        (lambda table: c45(table, confidence=float("nan")), "confidence"),
        (lambda table: c45(table.subset([])), "at least one row"),
        (lambda table: c45(table.subset([0, 1])), "two classes"),
        (lambda _: c45(numbers(range(2300), range(2300))), "Values times classes"),
        (lambda _: estimate(3, 4), "from 0 to"),
        (lambda _: prune_or_keep([]), "at least one leaf"),
        (lambda _: prune_or_keep([(1, 2), (3,)]), "every class"),
    ],
)
def test_bad_input_names_the_rule(call, rule):
    with pytest.raises(InputError, match=rule):
        call(counted("ap+3 bq-3"))
