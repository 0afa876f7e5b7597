from collections import Counter
from decimal import Decimal
from fractions import Fraction
from math import prod

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.naive_bayes import CategoricalNB, GaussianNB

from algorithms.bayes import categorical_posterior, from_count_table, from_counts, naive_bayes
from algorithms.errors import InputError
from algorithms.table import Table
from exercises.tables import built_in, read_table
from tests.support.published import published_split

FRUIT = built_in("fruit-counts")
WEATHER = built_in("weather.nominal")

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
seeded = settings(derandomize=True, deadline=None, max_examples=100)

POOLS = [
    ["x", "y", None],
    ["p", "q", "r"],
    [0.1, 0.2, 0.3, None],
    [900.1, 900.2, 900.3],
    [10**17 + Decimal(n) / 10 for n in range(3)],
    [1e-200, 2e-200, 1e200],
]


def table_of(rows):
    return Table.from_rows([*map(str, range(len(rows[0]) - 1)), "class"], rows)


def bells(query, sample_variance=False, **numbers):
    table = table_of([[x, label] for label, xs in numbers.items() for x in xs])
    return naive_bayes(table, sample_variance=sample_variance).posterior([query])


def test_a_long_sweet_yellow_fruit_is_a_banana_and_cannot_be_an_orange():
    posterior = from_count_table(FRUIT, alpha=0).posterior(["long", "sweet", "yellow"])
    assert [s.fraction for s in posterior.scores.values()] == [
        Fraction(63, 250),
        0,
        Fraction(3, 160),
    ]
    assert round(float(posterior.probabilities["banana"]), 6) == 0.930748


def test_smoothing_lets_the_orange_back_in():
    shares = from_count_table(FRUIT).posterior(["long", "sweet", "yellow"]).probabilities
    assert round(float(shares["banana"]), 6) == 0.928335
    assert shares["orange"] > 0


def test_counts_give_what_the_rows_behind_them_give():
    counts = read_table(b"sky=sun;sky=rain;play\n2;1;no\n0;1;yes\n", "counts.csv")
    rows = table_of([["sun", "no"], ["sun", "no"], ["rain", "no"], ["rain", "yes"]])
    ours, theirs = from_count_table(counts), naive_bayes(rows)
    assert ours.posterior(["sun"]).probabilities == theirs.posterior(["sun"]).probabilities


@pytest.mark.parametrize(("alpha", "right"), [(1, 2315), (0.01, 2414)])
def test_smoothing_is_what_costs_mushrooms(alpha, right):
    train, test = published_split("mushroom")
    predicted = naive_bayes(train, alpha).predict(test)
    assert np.count_nonzero(predicted.codes == test.label_codes) == right


def test_scikit_learn_gives_the_same_categorical_posteriors():
    theirs = CategoricalNB(alpha=0.5).fit(WEATHER.codes, WEATHER.label_codes)
    ours = naive_bayes(WEATHER, 0.5).predict(WEATHER)
    np.testing.assert_allclose(ours.scores, theirs.predict_proba(WEATHER.codes))


def test_scikit_learn_gives_the_same_gaussian_posteriors():
    train, test = published_split("breast-cancer-wdbc")
    theirs = GaussianNB(var_smoothing=0).fit(train.floats, train.label_codes)
    ours = naive_bayes(train).predict(test)
    np.testing.assert_allclose(ours.scores, theirs.predict_proba(test.floats), atol=1e-12)


@seeded
@given(
    st.lists(
        st.tuples(st.tuples(st.integers(0, 2), st.sampled_from("xy")), st.sampled_from("abc")),
        min_size=1,
        max_size=8,
    ),
    st.sampled_from([0, 1, Fraction(1, 2)]),
)
def test_the_scores_are_the_textbook_products(examples, alpha):
    query = (examples[0][0][0], examples[-1][0][1])
    posterior = categorical_posterior(examples, query, alpha)
    for label, rows in Counter(label for _, label in examples).items():
        factors = [
            Fraction(
                sum(f[place] == value and c == label for f, c in examples) + alpha,
                rows + alpha * len({f[place] for f, _ in examples}),
            )
            for place, value in enumerate(query)
        ]
        assert posterior.scores[label].fraction == Fraction(rows, len(examples)) * prod(factors)


@seeded
@given(st.data(), st.sampled_from([0, 1]), st.booleans())
def test_many_queries_at_once_get_what_each_gets_exactly(data, alpha, sample):
    pools = data.draw(st.lists(st.sampled_from(POOLS), min_size=1, max_size=3))
    point = st.tuples(*map(st.sampled_from, pools))
    labels = ["a", "b", *data.draw(st.lists(st.sampled_from("abc"), max_size=6))]
    table = table_of([[*data.draw(point), label] for label in [*labels, "d"]])
    model = naive_bayes(table.subset(range(len(labels))), alpha, sample_variance=sample)
    queries = data.draw(st.lists(point, min_size=1, max_size=4))
    predicted = model.predict(queries)
    for number, posterior in enumerate(map(model.posterior, queries)):
        assert predicted.labels[number] == posterior.labels[0]
        assert predicted.tied[number] == (len(posterior.labels) > 1)
        if shares := posterior.probabilities:
            expected = [float(shares.get(label, 0)) for label in table.classes]
            assert predicted.scores[number] == pytest.approx(expected, abs=1e-5)


def test_when_every_score_is_zero_all_classes_tie_and_there_is_no_posterior():
    table = table_of([["x", "p", "a"], ["x", "p", "a"], ["y", "r", "b"]])
    posterior = naive_bayes(table, alpha=0).posterior(["x", "r"])
    assert (posterior.all_zero, posterior.labels, posterior.probabilities) == (
        True,
        ("a", "b"),
        None,
    )
    assert naive_bayes(table, alpha=1).posterior(["x", "r"]).labels == ("a",)


def test_a_value_that_only_test_rows_have_is_left_out_and_not_counted():
    table = table_of([["x", "a"], ["y", "b"], ["y", "b"], ["z", "a"]])
    model = naive_bayes(table.subset([0, 1, 2]))
    assert model.posterior(["x"]).likelihoods["0"] == {"a": Fraction(2, 3), "b": Fraction(1, 4)}
    assert model.posterior(["z"]).left_out == ("0",)
    np.testing.assert_allclose(model.predict([["z"], ["new"]]).scores, [[1 / 3, 2 / 3]] * 2)


def test_bells_tie_exactly_and_a_hair_decides():
    numbers = {"a": [0.1, 0.3], "b": [0.5, 0.7]}
    assert bells(0.4, **numbers).labels == ("a", "b")
    assert bells(Fraction(2, 5) + Fraction(1, 10**60), **numbers).labels == ("b",)


def test_a_wide_bell_with_twice_the_rows_ties_with_a_narrow_one():
    assert bells(0, a=[-1, 1], b=[-2, 2, -2, 2]).labels == ("a", "b")


@pytest.mark.parametrize("sample", [False, True])
def test_the_prior_counts_under_either_variance(sample):
    posterior = bells(1.9, sample, a=[0, 2], b=[2, 4] * 3)
    assert posterior.labels == ("b",)
    assert posterior.likelihoods["0"]["a"].variance == (2 if sample else 1)


@pytest.mark.parametrize("narrow", [[1], [1, 1]])
def test_a_class_without_spread_wins_at_its_own_number_only(narrow):
    assert [bells(x, a=narrow, b=[2, 4]).labels for x in (1, 1.1)] == [("a",), ("b",)]


@pytest.mark.parametrize("far", [100, 1e300])
def test_a_query_far_from_every_bell_goes_to_the_nearer(far):
    model = naive_bayes(table_of([[0, "a"], [1, "a"], [2, "b"], [3, "b"]]))
    assert model.predict([[far], [-far]]).labels == ["b", "a"]


def test_mixed_columns_multiply_counts_and_densities():
    model = naive_bayes(built_in("weather.numeric"), alpha=0, sample_variance=True)
    windy = model.attributes[3].values[1]
    posterior = model.posterior(["sunny", 66, 90, windy])
    assert float(posterior.likelihoods["temperature"]["yes"]) == pytest.approx(0.0340, abs=5e-5)
    assert posterior.probabilities["no"] == pytest.approx(0.792, abs=5e-4)


def test_two_thousand_columns_do_not_underflow():
    model = naive_bayes(table_of([["x"] * 2001 + ["a"], ["y"] * 2001 + ["b"]]))
    query = ["x"] * 1000 + ["y"] * 1001
    assert model.predict([query]).scores[0] == pytest.approx([1 / 3, 2 / 3])
    assert model.posterior(query).probabilities["b"] == Fraction(2, 3)


def test_the_description_has_the_counts_and_the_bells():
    text = naive_bayes(built_in("weather.numeric")).describe()
    assert "sunny: no 3, yes 2" in text
    assert "yes: mean 73," in text


@pytest.mark.parametrize(
    ("attempt", "rule"),
    [
        (lambda: naive_bayes(WEATHER, -1), "alpha must be"),
        (lambda: naive_bayes(WEATHER, float("nan")), "alpha must be"),
        (lambda: naive_bayes(WEATHER.subset([0])), "two classes"),
        (lambda: naive_bayes(WEATHER).posterior(["sunny"]), "needs 4 values"),
        (lambda: categorical_posterior([], ["x"]), "at least one row"),
        (lambda: from_counts({"a": 2, "b": 1}, {"f": {"x": [1, 1]}}), "add up"),
        (lambda: from_counts({"a": 1, "b": 1}, {"f": {"x": [1]}}), "a count for each"),
        (lambda: from_counts({"a": 1, "b": -1}, {"f": {"x": [1, 1]}}), "whole number"),
        (lambda: from_count_table(WEATHER), "one row for each class"),
    ],
)
def test_bad_input_is_told_the_rule(attempt, rule):
    with pytest.raises(InputError, match=rule):
        attempt()
