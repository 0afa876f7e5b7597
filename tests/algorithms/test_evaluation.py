from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn import metrics, model_selection

from algorithms.baselines import zero_r
from algorithms.errors import InputError
from algorithms.evaluation import (
    Confusion,
    cross_validate,
    hold_out,
    k_fold,
    leave_one_out,
    roc,
    stratified_hold_out,
    stratified_k_fold,
    try_on,
)
from algorithms.one_r import one_r
from algorithms.queries import as_table
from algorithms.table import Table
from exercises.tables import built_in

quick = settings(derandomize=True, deadline=None, max_examples=40)
letters = st.sampled_from("abc")


def table_of(labels):
    return Table.from_rows(["x", "class"], list(enumerate(labels)))


def test_zero_r_takes_the_first_of_the_tied_classes_and_says_so():
    model = zero_r(table_of("cbbaa"))
    predictions = model.predict([[7]])
    assert model.labels == ("b", "a")
    assert (predictions.labels, predictions.tied.tolist()) == (["b"], [True])


@quick
@given(st.integers(2, 40), st.integers(2, 40))
def test_k_fold_cuts_as_scikit_learn_does(one, other):
    k, size = sorted([one, other])
    theirs = model_selection.KFold(k).split(range(size))
    assert [(fold.train.tolist(), fold.test.tolist()) for fold in k_fold(size, k)] == [
        (train.tolist(), test.tolist()) for train, test in theirs
    ]


@quick
@given(st.lists(letters, min_size=5, max_size=40), st.integers(2, 5), st.none() | st.integers(0, 9))
def test_stratified_folds_share_out_every_class_to_within_one_row(labels, k, seed):
    table = table_of(labels)
    folds = stratified_k_fold(table, k, seed)
    counts = np.array([table.subset(fold.test).class_counts for fold in folds])
    assert sorted(row for fold in folds for row in fold.test) == list(range(len(labels)))
    assert np.ptp(counts, axis=0).max() <= 1
    assert np.ptp(counts.sum(axis=1)) <= 1


@quick
@given(st.lists(letters, min_size=5, max_size=40), st.none() | st.integers(0, 9))
def test_a_stratified_hold_out_takes_the_same_share_of_every_class(labels, seed):
    table = table_of(labels)
    test = table.subset(stratified_hold_out(table, 0.3, seed).test)
    assert len(test) == len(hold_out(len(table), 0.3).test)
    for held, rows in zip(test.class_counts, table.class_counts, strict=True):
        assert abs(held - Fraction(rows * len(test), len(table))) < 1


def test_a_hold_out_reads_its_share_as_written():
    assert len(hold_out(100, 0.07).test) == 7  # In floats, 100 * 0.07 is just above 7.
    assert hold_out(4, 0.5).test.tolist() == [2, 3]
    assert len(stratified_hold_out(built_in("mushroom"), 0.3).test) == 2438


def test_a_seed_shuffles_repeatably():
    first, again, other = (hold_out(50, 0.2, seed).test.tolist() for seed in (1, 1, 2))
    assert first == again != other


@quick
@given(st.lists(st.tuples(letters, letters), min_size=1, max_size=20))
@pytest.mark.filterwarnings("ignore:A single label")
def test_the_measures_agree_with_scikit_learn(pairs):
    actual, predicted = zip(*pairs, strict=True)
    matrix = Confusion.of(actual, predicted)
    theirs = metrics.confusion_matrix(actual, predicted, labels=list(matrix.classes))
    means = metrics.precision_recall_fscore_support(
        actual, predicted, average="macro", zero_division=0
    )
    assert np.array_equal(matrix.counts, theirs)
    ours = [float(matrix.macro(name)) for name in ("precision", "recall", "f1")]
    assert ours == pytest.approx(means[:3])


def test_the_measures_are_exact_and_zero_over_zero_is_zero():
    matrix = Confusion.of("aaab", "aabb")
    found, absent = matrix.outcomes("a"), matrix.outcomes("z")
    assert (found.precision, found.recall, found.f1) == (1, Fraction(2, 3), Fraction(4, 5))
    assert (absent.precision, absent.recall, absent.f1, absent.specificity) == (0, 0, 0, 1)


@quick
@given(*[st.lists(st.integers(0, 5), min_size=1, max_size=12)] * 2)
def test_the_area_is_the_share_of_ordered_pairs_and_the_curve_is_scikit_learns(high, low):
    actual = ["p"] * len(high) + ["n"] * len(low)
    curve = roc(actual, high + low, "p")
    halves = sum((p > n) + (p >= n) for p, n in product(high, low))
    theirs = metrics.roc_curve(actual, high + low, pos_label="p", drop_intermediate=False)
    assert curve.auc == Fraction(halves, 2 * len(high) * len(low))
    assert [tuple(map(float, point.place)) for point in curve.points] == list(
        zip(*theirs[:2], strict=True)
    )


def test_scores_tie_as_written():
    assert roc("pn", [0.1, Fraction(1, 10)], "p").auc == Fraction(1, 2)
    assert roc("pn", [Fraction(10**20 + 1, 10**20), 1], "p").auc == 1


def test_leave_one_out_makes_zero_r_always_wrong_on_balanced_classes():
    trial = cross_validate(zero_r, table_of("aabb"), leave_one_out(4))
    assert (trial.predictions.labels, trial.confusion.correct) == (list("bbaa"), 0)


def test_a_fold_that_is_left_with_one_class_answers_with_it():
    assert cross_validate(one_r, table_of("aab"), leave_one_out(3)).predictions.labels[2] == "a"


def test_rows_without_a_class_are_predicted_but_change_no_fold_and_no_measure():
    table, clean = table_of([None, *"aab", None, *"bab"]), table_of("aabbab")
    trial = cross_validate(zero_r, table, stratified_k_fold(table, 2, seed=3))
    expected = cross_validate(zero_r, clean, stratified_k_fold(clean, 2, seed=3))
    assert len(trial.predictions.labels) == 8
    assert trial.confusion == expected.confusion


def test_a_test_table_may_order_its_classes_otherwise_and_have_new_ones():
    trial = try_on(zero_r(table_of("aab")), table_of("zba"))
    assert trial.confusion == Confusion(("a", "b", "z"), ((1, 0, 0),) * 3)
    assert (trial.auc("a"), trial.auc("z")) == (Fraction(1, 2), None)


def test_queries_keep_the_training_codes_and_unseen_values_follow():
    train = Table.from_rows(["sky", "heat", "c"], [["sun", 1, "a"], ["rain", 2, "b"]])
    other = Table.from_rows(["heat", "sky", "c"], [[None, "fog", "a"], [7, "rain", "a"]])
    for queries in (other, [["fog", None], ["rain", 7]]):
        table = as_table(queries, train.attributes)
        assert table.rows == (("fog", None), ("rain", 7))
        assert table.codes[:, 0].tolist() == [2, 1]
    assert as_table(train, train.attributes) is train


@pytest.mark.parametrize(
    ("attempt", "rule"),
    [
        (lambda: k_fold(3, 4), "from 2 to the number of rows"),
        (lambda: k_fold(3, 1), "from 2 to the number of rows"),
        (lambda: k_fold(3, 2, seed=-1), "seed must be 0 or more"),
        (lambda: hold_out(3, 0.9), "both training and testing"),
        (lambda: hold_out(3, float("nan")), "finite"),
        (lambda: roc("pp", [1, 2], "p"), "none is negative"),
        (lambda: roc("pn", [1, float("nan")], "p"), "finite"),
        (lambda: roc("pn", [1, None], "p"), "score of every row"),
        (lambda: Confusion.of("ab", "a"), "one prediction"),
        (lambda: zero_r(table_of("aa")), "two classes"),
        (lambda: cross_validate(zero_r, table_of("abab"), k_fold(3, 3)), "exactly once"),
        (lambda: zero_r(table_of("ab")).predict([[1, 2]]), "needs 1 values"),
        (lambda: zero_r(table_of("ab")).predict([["tall"]]), "needs numbers for 'x'"),
        (lambda: table_of(["a", "b", None]).subset([0, 2]).require_labels(), "row 3"),
        (lambda: Table.from_rows("xc", [[0.5, "a"]] * 99 + [[float("nan"), "a"]]), "finite"),
    ],
)
def test_bad_input_names_the_rule(attempt, rule):
    with pytest.raises(InputError, match=rule):
        attempt()
