from collections import Counter
from fractions import Fraction
from itertools import pairwise, permutations, product
from math import inf, log

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from algorithms.ensembles import adaboost
from algorithms.ensembles.paper import (
    bagged_vote,
    boosted_labels,
    boosting_round,
    boosting_rounds,
    possible_winners,
)
from algorithms.ensembles.stumps import Stump
from algorithms.errors import InputError
from algorithms.splits import Threshold
from algorithms.table import Table
from exercises.tables import built_in

seeded = settings(derandomize=True, deadline=None, max_examples=100)
row = st.tuples(st.integers(0, 4), st.sampled_from("pqr"), st.sampled_from("abc"))


def line(labels):
    return Table.from_rows(["x", "y"], list(enumerate(labels)))


def test_three_rounds_fit_ten_points_on_a_line():
    table = line("aaabbbaaab")
    rounds = boosting_rounds(table, 3)
    assert [stump.test for stump in rounds[0].best] == [Threshold(2, 3), Threshold(8, 9)]
    assert [str(done.error) for done in rounds] == ["3/10", "3/14", "2/11"]
    assert [round(done.alpha, 4) for done in rounds] == [0.4236, 0.6496, 0.7520]
    assert Counter(map(str, rounds[0].new_weights)) == {"1/14": 7, "1/6": 3}
    assert boosted_labels(table, rounds, table) == [(label,) for label in table.labels]


@seeded
@given(st.lists(st.tuples(row, st.integers(1, 3)), min_size=2, max_size=9))
def test_the_best_stumps_are_those_that_brute_force_finds(drawn):
    rows, weights = zip(*drawn, strict=True)
    xs, kinds, classes = (list(dict.fromkeys(column)) for column in zip(*rows, strict=True))
    assume(len(classes) > 1)
    answers = {Stump(None, None, c, c): [c] * len(rows) for c in classes}
    for a, b in permutations(classes, 2):
        for low, high in pairwise(sorted(xs)):
            answers[Stump(0, Threshold(low, high), a, b)] = [a if r[0] <= low else b for r in rows]
        for kind in kinds if len(kinds) > 2 else kinds[:-1]:
            answers[Stump(1, kind, a, b)] = [a if r[1] == kind else b for r in rows]
    errors = {
        stump: sum(w for (r, w), answer in zip(drawn, given, strict=True) if answer != r[2])
        for stump, given in answers.items()
    }
    least = min(errors.values())

    done = boosting_round(Table.from_rows(["x", "kind", "y"], rows), weights)
    assert Counter(done.best) == {stump: 1 for stump in errors if errors[stump] == least}
    assert done.error == Fraction(least, sum(weights))
    assert sum(done.new_weights) == 1
    if least:
        signs = [1 if index in done.wrong_rows else -1 for index in range(len(rows))]
        textbook = weights * np.exp(done.alpha * np.array(signs))
        assert list(map(float, done.new_weights)) == pytest.approx(textbook / textbook.sum())


@seeded
@given(st.lists(row, min_size=2, max_size=9))
def test_the_learner_takes_the_steps_of_the_exact_rounds(rows):
    assume(len({label for *_, label in rows}) > 1)
    table = Table.from_rows(["x", "kind", "y"], rows)
    rounds, model = boosting_rounds(table, 4), adaboost(table, rounds=4)
    assert [stage.stump for stage in model.stages] == [done.stump for done in rounds]
    stages = zip(rounds, model.staged_weights(), model.staged_predict(table), strict=True)
    for count, (done, weights, predictions) in enumerate(stages, start=1):
        assert weights == pytest.approx(list(map(float, done.weights)))
        winners = boosted_labels(table, rounds[:count], table)
        assert predictions.labels == [labels[0] for labels in winners]
        assert predictions.tied.tolist() == [len(labels) > 1 for labels in winners]


def test_weights_that_floats_cannot_tell_apart_still_decide():
    done = boosting_round(line("abab"), [10**30, 10**30 + 1, 10**30, 10**30])
    assert done.best == (Stump(0, Threshold(0, 1), "a", "b"),)


def test_a_perfect_stump_ends_the_boosting():
    [done] = boosting_rounds(line("aabb"), 5)
    assert (done.error, done.alpha, done.new_weights) == (0, inf, done.weights)


def test_a_stump_no_better_than_a_guess_ends_it_too_and_every_class_ties():
    table = Table.from_rows(list("pqy"), [[p, q, p ^ q] for p in (0, 1) for q in (0, 1)])
    [done] = boosting_rounds(table, 5)
    assert (done.error, done.alpha, done.new_weights) == (Fraction(1, 2), 0, done.weights)
    assert boosted_labels(table, [done], [[0, 0]]) == [("0", "1")]


def test_a_round_follows_through_from_a_stump_that_is_not_best():
    done = boosting_round(line("aabb"), stump=Stump(0, Threshold(0, 1), "b", "a"))
    assert (done.wrong_rows, done.error) == ((0, 2, 3), Fraction(3, 4))
    assert done.alpha == pytest.approx(-log(3) / 2)


@pytest.mark.parametrize(("weights", "rule"), [([1], "needs a weight"), ([1, 0], "above 0")])
def test_bad_weights_are_refused(weights, rule):
    with pytest.raises(InputError, match=rule):
        boosting_round(line("ab"), weights)


def test_fractions_may_not_grow_without_end():
    with pytest.raises(InputError, match="300 digits"):
        boosting_rounds(built_in("iris"), 100)


@seeded
@given(st.lists(st.sets(st.sampled_from("abcd"), min_size=1, max_size=2), min_size=1, max_size=8))
def test_the_possible_winners_are_those_of_every_way_to_vote(ballots):
    tallies = [Counter(votes) for votes in product(*ballots)]
    winners = {label for t in tallies for label in t if t[label] == max(t.values())}
    assert set(possible_winners([sorted(ballot) for ballot in ballots])) == winners


def test_a_voter_moves_on_to_make_room_for_one_without_a_choice():
    assert "a" in possible_winners(["a", "bc", "b"])


def test_a_query_in_a_samples_gap_may_get_either_vote():
    vote = bagged_vote(line("aabb"), [[0, 0, 3, 3], [0, 1, 2, 2], [2, 3, 3, 3]], [1])
    assert [bag.votes for bag in vote.bags] == [("a", "b"), ("a",), ("b",)]
    assert vote.bags[0].out_of_bag == (1, 2)
    assert vote.labels == ("a", "b")


def test_so_may_a_third_value_where_the_sample_has_two():
    table = Table.from_rows(["kind", "y"], [["p", "a"], ["q", "b"], ["r", "b"]])
    vote = bagged_vote(table, [[0, 1, 1], [0, 1, 2]], ["r"])
    assert [bag.votes for bag in vote.bags] == [("a", "b"), ("b",)]
