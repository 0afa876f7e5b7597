import subprocess
import sys
from collections import Counter
from decimal import Decimal
from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from algorithms.errors import InputError
from algorithms.knn import (
    classify,
    neighbourhood,
    possible_winners,
    squared_distance,
    squared_distances,
    winners,
)
from exercises.tables import built_in

DRINKS = built_in("drinks")
WACHSTUM = built_in("wachstum")

seeded = settings(derandomize=True, deadline=None, max_examples=200)


def hits_per_neighbour_set(query, k):
    nearest = classify(DRINKS.examples, query, k).neighbourhood
    return [[DRINKS.labels[row] for row in rows].count("hit") for rows in nearest.neighbour_sets()]


def leave_one_out_range(table, k):
    """The fewest and the most rows that can come out right with exactly k neighbours."""
    surely = possibly = 0
    for row, (query, label) in enumerate(table.examples):
        others = table.examples[:row] + table.examples[row + 1 :]
        nearest = classify(others, query, k).neighbourhood
        certain = Counter(others[other][1] for other in nearest.certain)
        tied = Counter(others[other][1] for other in nearest.tied)
        verdicts = possible_winners(certain, tied, nearest.seats)
        surely += verdicts == {label}
        possibly += label in verdicts
    return surely, possibly


def test_the_drinks_have_their_six_squared_distances():
    assert squared_distances(DRINKS.rows, (5, 4)) == (10, 4, 5, 13, 13, 10)


@pytest.mark.parametrize("k", [1, 3])
def test_the_new_drink_is_a_hit(k):
    assert classify(DRINKS.examples, (5, 4), k).labels == ("hit",)


def test_for_five_it_is_a_hit_unless_both_tied_rows_vote_and_make_it_three_all():
    result = classify(DRINKS.examples, (5, 4), 5)
    sets = result.neighbourhood.neighbour_sets()
    assert {winners(DRINKS.labels[row] for row in rows) for rows in sets} == {("hit",)}
    assert result.labels == ("hit", "kit")


def test_the_drinks_have_two_right_neighbour_sets_for_three_and_for_five():
    assert hits_per_neighbour_set((5, 4), 3) == [3, 2]
    assert hits_per_neighbour_set((5, 4), 5) == [3, 3]


def test_an_odd_k_does_not_prevent_two_right_verdicts():
    assert set(classify(DRINKS.examples, (5, 5), 3).labels) == {"hit", "kit"}


@pytest.mark.parametrize("k", [1, 3])
@pytest.mark.parametrize(("unit", "verdict"), [(1, "kit"), (100, "hit")])
def test_millilitres_drown_the_other_features_until_they_are_scaled(k, unit, verdict):
    volumes = zip(DRINKS.examples, [250, 330, 750, 500, 450, 1000], strict=True)
    examples = [((*features, volume / unit), label) for (features, label), volume in volumes]
    assert classify(examples, (5, 4, 500 / unit), k).labels == (verdict,)


@pytest.mark.parametrize("k", [1, 3])
def test_other_volumes_need_not_turn_the_verdict(k):
    volumes = zip(DRINKS.examples, [500, 450, 550, 250, 750, 1000], strict=True)
    examples = [((*features, volume), label) for (features, label), volume in volumes]
    assert classify(examples, (5, 4, 500), k).labels == ("hit",)


def test_an_odd_k_does_not_prevent_a_tied_vote_among_three_classes():
    result = classify([([1], "a"), ([2], "b"), ([3], "c")], [0], 3)
    assert (result.neighbourhood.has_tie, result.labels) == (False, ("a", "b", "c"))


@pytest.mark.parametrize(("k", "right"), [(1, 6), (3, 6), (5, 0)])
def test_leave_one_out_on_the_drinks(k, right):
    assert leave_one_out_range(DRINKS, k) == (right, right)


@pytest.mark.parametrize(("k", "right"), [(1, (9, 12)), (3, (6, 10)), (5, (6, 9))])
def test_ties_make_leave_one_out_on_wachstum_a_range(k, right):
    assert leave_one_out_range(WACHSTUM, k) == right


@pytest.mark.parametrize("k", [1, 3, 5])
def test_the_two_plants_get_one_verdict_under_every_tie_rule(k):
    assert classify(WACHSTUM.examples, ("trocken", "neutral", 7), k).labels == ("gut",)
    assert classify(WACHSTUM.examples, ("feucht", "alkalisch", 7), k).labels == ("schlecht",)


@pytest.mark.parametrize("tenth", [0.1, Decimal("0.1"), Fraction(1, 10), np.float32(0.1)])
def test_a_number_is_read_as_written(tenth):
    assert squared_distance([tenth], [0]) == Fraction(1, 100)


def test_rounding_does_not_break_a_tie():
    assert classify([([0.1], "a"), ([0.3], "b")], [0.2], 1).labels == ("a", "b")


def test_nominal_values_are_as_far_apart_as_their_one_hot_codes():
    one_hot = squared_distance([1, 0, 0.5], [0, 1, 2])
    assert squared_distance(["red", 0.5], ["blue", 2]) == one_hot == Fraction(17, 4)


def test_ten_thousand_tied_rows_are_counted_rather_than_listed():
    examples = [([1], "common")] * 9_900 + [([1], "rare")] * 51 + [([1], "rarer")] * 49
    assert classify(examples, [0], 101).labels == ("common", "rare", "rarer")
    assert classify(examples[:-20], [0], 101).labels == ("common", "rare")


@seeded
@given(
    st.lists(st.tuples(st.integers(-2, 2), st.sampled_from("abcd")), min_size=1, max_size=8),
    st.data(),
)
def test_the_admissible_answers_are_those_found_by_trying_every_set(points, data):
    k = data.draw(st.integers(1, len(points)))
    rows = range(len(points))
    far = [x * x for x, _ in points]
    right = [
        chosen
        for chosen in combinations(rows, k)
        if all(far[a] <= far[b] for a in chosen for b in rows if b not in chosen)
    ]
    everyone = tuple(sorted(set().union(*right)))
    votes = [Counter(points[row][1] for row in chosen) for chosen in [*right, everyone]]

    result = classify([([x], label) for x, label in points], [0], k)

    assert set(result.labels) == {
        x for vote in votes for x in vote if vote[x] == max(vote.values())
    }
    assert sorted(result.neighbourhood.neighbour_sets()) == right
    assert result.neighbourhood.set_count == len(right)
    subsets = (chosen for size in range(len(points) + 1) for chosen in combinations(rows, size))
    assert set(filter(result.neighbourhood.admits, subsets)) == {*right, everyone}


def test_a_tied_vote_has_several_winners():
    assert winners("abcba") == ("a", "b")


@pytest.mark.parametrize(
    ("examples", "query", "k", "rule"),
    [
        ([], [1], 1, "at least one example"),
        ([([1], "a")], [1], 0, "k must be from 1"),
        ([([1], "a")], [1], 2, "k must be from 1"),
        ([([1], "a"), ([1, 2], "b")], [1], 1, "as many features"),
        ([([float("nan")], "a")], [1], 1, "finite"),
        ([([1], "a")], [float("inf")], 1, "finite"),
        ([(["red"], "a")], [1], 1, "only numbers"),
        ([([None], "a")], [1], 1, "only numbers"),
        ([([1], "a")], ["red"], 1, "needs a number"),
    ],
)
def test_bad_input_is_told_the_rule(examples, query, k, rule):
    with pytest.raises(InputError, match=rule):
        classify(examples, query, k)


def test_it_takes_numpy_arrays():
    distances = squared_distances(np.array([[0, 0], [3, 4]], dtype=np.uint8), np.array([3.0, 0]))
    assert neighbourhood(np.array(distances), 1).tied == (0,)
    assert distances == (9, 16)


def test_it_loads_without_numpy():
    check = "import sys, algorithms.knn; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0
