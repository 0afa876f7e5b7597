import tracemalloc
from decimal import Decimal
from fractions import Fraction
from itertools import product
from math import inf

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, StandardScaler

from algorithms import kd_tree
from algorithms.errors import InputError
from algorithms.knn import classify, winners
from algorithms.nearest import AccuracyRange, choose_k, fit_knn, leave_one_out
from algorithms.table import Table
from algorithms.tie_rules import RowRule, VoteRule, decide
from exercises.tables import built_in
from tests.support.published import published_split

DRINKS = built_in("drinks")
WACHSTUM = built_in("wachstum")
SCALINGS = [None, "min-max", "z-score"]

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
seeded = settings(derandomize=True, deadline=None, max_examples=80)

# Few values, so that ties are common, in forms that floats get wrong.
POOLS = [
    [0, 1, 2, 3],
    [0.1, 0.2, 0.3, 0.4],
    [900.1, 900.2, 900.3, 900.4],
    [10**17 + Decimal(n) / 10 for n in range(4)],
    [Fraction(n, 3) for n in range(4)],
    [-1e9, 0.1, 0.2, 0.3],
    [1, 1 + Fraction(1, 10**20), 2, 3],
    [1e-200, 2e-200, 3e-200, 4e-200],
    [-1e200, 0, 1e200, 3e200],
    ["x", "y", "z", None],
]


def table_of(rows):
    return Table.from_rows([*map(str, range(len(rows[0]) - 1)), "class"], rows)


@st.composite
def problems(draw):
    point = st.tuples(
        *map(st.sampled_from, draw(st.lists(st.sampled_from(POOLS), min_size=1, max_size=3)))
    )
    labels = ["a", "a", "b", "b", *draw(st.lists(st.sampled_from("abc"), max_size=5))]
    table = table_of([[*draw(point), label] for label in draw(st.permutations(labels))])
    k = draw(st.integers(1, len(table) - 1))
    return table, draw(st.lists(point, min_size=1, max_size=4)), k, draw(st.sampled_from(SCALINGS))


@seeded
@given(problems())
def test_many_queries_at_once_get_what_each_gets_by_trying_every_set(problem):
    table, queries, k, scaling = problem
    model = fit_knn(table, k=k, scaling=scaling)
    votes, predicted = model.votes(queries), model.predict(queries)
    for number, query in enumerate(queries):
        steps = model.explain(query)
        sets = steps.neighbourhood.neighbour_sets()
        possible = {label for rows in sets for label in winners(table.labels[r] for r in rows)}
        assert set(np.array(table.classes)[votes.possible[number]]) == possible
        assert set(votes.labels[number]) == set(steps.labels)
        assert predicted.labels[number] == decide(steps.distances, table.labels, k)
        assert predicted.tied[number] == (len(possible) > 1)


@settings(seeded, max_examples=30)
@given(problems())
def test_every_tie_rule_gives_an_admissible_label_alone_and_in_a_batch(problem):
    table, [query, *_], k, scaling = problem
    model = fit_knn(table, k=k, scaling=scaling)
    steps = model.explain(query)
    for rows, vote in product(RowRule, VoteRule):
        verdict = decide(steps.distances, table.labels, k, rows, vote)
        assert verdict in steps.labels
        assert model.decide([query], rows, vote) == [verdict]


@settings(seeded, max_examples=40)
@given(problems())
def test_leave_one_out_is_learning_afresh_without_each_row(problem):
    table, _, k, scaling = problem
    votes = choose_k(table, [k, len(table) - 1], scaling=scaling).votes[k]
    for row, query in enumerate(table.rows):
        others = table.subset(np.arange(len(table)) != row)
        steps = fit_knn(others, k=k, scaling=scaling).explain(query)
        assert set(votes.labels[row]) == set(steps.labels)


@pytest.mark.parametrize("scaling", SCALINGS)
def test_a_large_table_with_a_column_of_names_gets_the_exact_votes(scaling):
    rng = np.random.default_rng(0)
    rows = [
        [x / 10, 1e6 + y / 10, f"n{n}", "abc"[c % 3]]
        for x, y, n, c in rng.integers([9, 9, 90, 3], size=(1200, 4)).tolist()
    ]
    model = fit_knn(table_of(rows), k=7, scaling=scaling)
    queries = [row[:-1] for row in rows[:1000]]
    votes = model.votes(queries)
    for number in range(0, 1000, 111):
        steps = model.explain(queries[number])
        assert set(votes.labels[number]) == set(steps.labels)
        assert votes.tied[number].sum() == len(steps.neighbourhood.tied)


@pytest.mark.parametrize(
    ("scaling", "scalers"),
    [(None, []), ("min-max", [MinMaxScaler()]), ("z-score", [StandardScaler()])],
)
def test_scikit_learn_agrees_on_breast_cancer(scaling, scalers):
    train, test = published_split("breast-cancer-wdbc")
    theirs = make_pipeline(*scalers, KNeighborsClassifier(5)).fit(train.floats, train.labels)
    ours = fit_knn(train, k=5, scaling=scaling)
    assert ours.predict(test).labels == theirs.predict(test.floats).tolist()


def test_scikit_learns_pick_at_a_tie_is_among_ours():
    grid = list(product(range(11), repeat=2))
    for k in range(1, 7):
        picks = KNeighborsClassifier(k).fit(DRINKS.floats, DRINKS.labels).predict(grid)
        labels = fit_knn(DRINKS, k=k).votes(grid).labels
        assert all(pick in admissible for pick, admissible in zip(picks, labels, strict=True))


def test_the_drinks_are_a_hit_at_five_four_and_either_at_five_five():
    assert fit_knn(DRINKS, k=3).votes([(5, 4), (5, 5)]).labels == [("hit",), ("hit", "kit")]


@pytest.mark.parametrize("k", [1, 3])
def test_scaling_makes_the_unit_of_a_loud_feature_irrelevant(k):
    def steps(unit, scaling):
        sizes = [Fraction(size, unit) for size in (250, 330, 750, 500, 450, 1000)]
        rows = [[*row, size, c] for (row, c), size in zip(DRINKS.examples, sizes, strict=True)]
        return fit_knn(table_of(rows), k=k, scaling=scaling).explain([5, 4, Fraction(500, unit)])

    assert (steps(1, None).labels, steps(100, None).labels) == (("kit",), ("hit",))
    assert steps(1, "min-max") == steps(100, "min-max")
    assert steps(1, "z-score") == steps(100, "z-score")


def test_one_and_three_tie_as_the_best_k_for_the_drinks():
    choice = choose_k(DRINKS)
    assert (choice.correct, choice.best, choice.admissible) == ({1: 6, 3: 6, 5: 0}, (1, 3), (1, 3))


def test_leave_one_out_on_wachstum_is_a_range_for_each_k():
    choice = choose_k(WACHSTUM, [1, 3, 5])
    assert [(r.fewest, r.most) for r in choice.ranges.values()] == [(9, 12), (6, 10), (6, 9)]
    assert choice.admissible == (1, 3, 5)


@pytest.mark.parametrize(("k", "published"), [(1, 9), (3, 10), (5, 9)])
def test_the_published_leave_one_out_figures_are_among_those_that_ties_allow(k, published):
    hits = leave_one_out(WACHSTUM, k).accuracy_range(WACHSTUM.labels)
    assert hits.fewest <= published <= hits.most


@pytest.mark.parametrize("k", [1, 3, 5])
def test_the_two_plants_get_their_verdicts_under_every_named_rule(k):
    plants = [("trocken", "neutral", 7), ("feucht", "alkalisch", 7)]
    for rules in product(RowRule, VoteRule):
        assert fit_knn(WACHSTUM, k=k).decide(plants, *rules) == ["gut", "schlecht"]


def test_five_neighbours_get_every_test_mushroom_right_on_one_hot_rows():
    train, test = published_split("mushroom")
    assert fit_knn(train, k=5).accuracy_range(test) == AccuracyRange(2438, 2438, 2438)


def test_on_ordinal_codes_ties_leave_the_mushroom_result_open():
    # For each attribute, the one-letter codes of its values in alphabetical order of their names.
    letters = (
        "bcxfks fgys nbcgrpuewy tf alcyfmnps af cw bn knbhgropuewy et ?bcer fyks fyks nbcgopewy "
        "nbcgopewy p nowy not eflnp knbhrouwy acnsvy glmpuwd"
    )
    table, ranks = built_in("mushroom"), []
    for codes, column in zip(letters.split(), zip(*table.rows, strict=True), strict=True):
        by_name = np.unique([value or "?" for value in column], return_inverse=True)[1]
        ranks.append(np.array([sorted(codes).index(code) for code in codes])[by_name].tolist())
    coded = Table.from_columns([*table.names, "class"], [*ranks, table.labels])
    train, test = published_split("mushroom", coded)
    assert fit_knn(train, k=5).accuracy_range(test) == AccuracyRange(2432, 2435, 2438)


@pytest.mark.parametrize("scaling", SCALINGS)
def test_ten_thousand_rows_tied_at_place_101_are_counted(scaling):
    table = table_of(
        [[0.1 + 0.4 * (row % 2), "c" if row < 10 else "ab"[row % 2]] for row in range(10_000)]
    )
    votes = fit_knn(table, k=101, scaling=scaling).votes([[0.3]])
    assert (votes.labels, votes.tied.tolist()) == ([("a", "b")], [[10, 4995, 4995]])


def test_memory_stays_far_below_that_of_all_the_distances():
    points = np.random.default_rng(0).random((4000, 2)).tolist()
    table = table_of([[*point, f"name {row}", "ab"[row % 2]] for row, point in enumerate(points)])
    tracemalloc.start()
    try:
        assert fit_knn(table, k=1).accuracy_range(table).fewest == 4000
        assert tracemalloc.get_traced_memory()[1] < 4000 * 4000 * 8 / 3
    finally:
        tracemalloc.stop()


def test_the_named_rules_settle_one_vote_in_their_own_ways():
    labels = ["C", "d", "d", "C", "b", "b", "e", "e"]
    verdicts = [decide(range(8), labels, 8, vote=rule, classes="edCb") for rule in VoteRule]
    assert verdicts == ["e", "b", "C", "d"]
    assert [decide([1] * 5, "abbbc", 1, rows=rule) for rule in RowRule] == ["a", "c", "b"]


def test_no_queries_get_no_predictions_and_progress_reaches_the_end():
    assert fit_knn(WACHSTUM).predict([]).labels == []
    shares = []
    leave_one_out(WACHSTUM, 1, scaling="min-max", progress=shares.append)
    assert shares[-1] == 1


@pytest.mark.parametrize(
    ("attempt", "rule"),
    [
        (lambda: fit_knn(DRINKS, k=7), "k must be from 1"),
        (lambda: fit_knn(DRINKS, k=2.5), "whole number"),
        (lambda: fit_knn(DRINKS, scaling="log"), "min-max or z-score"),
        (lambda: fit_knn(DRINKS.subset([0, 1, 2])), "two classes"),
        (lambda: fit_knn(table_of([[1, "a"], [None, "b"]]), k=1), "row 2 has no"),
        (lambda: fit_knn(DRINKS).predict([[1, None]]), "has no 'price'"),
        (lambda: fit_knn(DRINKS).predict([[1, inf]]), "finite"),
        (lambda: fit_knn(DRINKS).decide([[1, 1]], vote="coin"), "tie rule must be"),
        (lambda: leave_one_out(DRINKS, 6), "from 1 to 5"),
        (lambda: choose_k(DRINKS, []), "at least one k"),
        (lambda: classify(DRINKS.examples, [1, 1], 1, weights=[1]), "a weight each"),
        (lambda: kd_tree.build([]), "at least one point"),
        (lambda: kd_tree.build([(1, 2), (3,)]), "2 coordinates"),
        (lambda: kd_tree.search(kd_tree.build([(1,)]), (1,), k=2), "k must be from 1"),
        (lambda: kd_tree.search(kd_tree.build([(1,)]), (1,), k=0), "k must be from 1"),
    ],
)
def test_bad_input_is_told_the_rule(attempt, rule):
    with pytest.raises(InputError, match=rule):
        attempt()
