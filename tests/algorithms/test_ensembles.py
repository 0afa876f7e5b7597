import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from sklearn.ensemble import (
    AdaBoostClassifier,
    BaggingClassifier,
    GradientBoostingClassifier,
    RandomForestClassifier,
)
from sklearn.metrics import log_loss

from algorithms.criteria import weighted_gini
from algorithms.ensembles import adaboost, bagging, gradient_boosting, random_forest
from algorithms.ensembles.bins import Bins
from algorithms.ensembles.grower import NO_TEST, Sample, grow
from algorithms.errors import InputError
from algorithms.table import Table
from exercises.tables import built_in
from tests.support.published import published_split

every_learner = pytest.mark.parametrize(
    "learn", [bagging, random_forest, adaboost, gradient_boosting]
)


def correct(model, test):
    return int((model.predict(test).codes == test.label_codes).sum())


def clouds(rows, classes):
    random = np.random.default_rng(classes)
    labels = random.integers(classes, size=rows)
    points = random.normal(size=(classes, 4))[labels] + random.normal(size=(rows, 4))
    return Table.from_columns(list("abcdy"), [*points.round(3).T.tolist(), labels.tolist()])


def test_forests_get_the_published_figure_on_breast_cancer():
    train, test = published_split("breast-cancer-wdbc")
    scores = [correct(random_forest(train, seed=seed), test) for seed in range(5)]
    assert 159 <= min(scores) <= 161 <= max(scores) <= 162


@pytest.mark.parametrize("learn", [bagging, random_forest])
def test_forests_get_every_mushroom_right(learn):
    train, test = published_split("mushroom")
    assert correct(learn(train), test) == 2438


def test_gradient_boosting_on_nominal_values_is_scikit_learns_on_one_hot_rows():
    table = built_in("mushroom").subset(range(0, 8124, 10))
    one_hot = np.hstack([codes[:, None] == np.unique(codes) for codes in table.codes.T])
    oracle = GradientBoostingClassifier(n_estimators=20, random_state=0).fit(one_hot, table.labels)
    theirs = log_loss(table.labels, oracle.predict_proba(one_hot))
    assert gradient_boosting(table, rounds=20).log_loss == pytest.approx(theirs, rel=1e-6)


@pytest.mark.parametrize("classes", [2, 4])
@pytest.mark.parametrize(
    ("learn", "oracle"),
    [
        (bagging, BaggingClassifier(n_estimators=50, random_state=0)),
        (random_forest, RandomForestClassifier(random_state=0)),
        (adaboost, AdaBoostClassifier(random_state=0)),
    ],
)
def test_accuracy_is_that_of_scikit_learn(learn, oracle, classes):
    table = clouds(2400, classes)
    train, test = table.subset(range(400)), table.subset(range(400, 2400))
    theirs = oracle.fit(train.floats, train.label_codes).score(test.floats, test.label_codes)
    assert correct(learn(train), test) / len(test) == pytest.approx(theirs, abs=0.03)


@pytest.mark.parametrize("classes", [2, 3])
def test_gradient_boosting_reaches_the_loss_of_scikit_learn(classes):
    table = clouds(300, classes)
    oracle = GradientBoostingClassifier(n_estimators=20, max_depth=2, random_state=0)
    theirs = oracle.fit(table.floats, table.label_codes).predict_proba(table.floats)
    model = gradient_boosting(table, rounds=20, max_depth=2)
    assert model.log_loss == pytest.approx(log_loss(table.label_codes, theirs), rel=1e-6)
    assert model.predict(table).scores == pytest.approx(theirs, abs=1e-6)


def test_out_of_bag_accuracy_foretells_the_test_accuracy():
    table = clouds(3000, 4)
    train, test = table.subset(range(1000)), table.subset(range(1000, 3000))
    forest = random_forest(train, trees=60)
    assert correct(forest, train) / len(train) > 0.99 > forest.out_of_bag_accuracy
    assert forest.out_of_bag_accuracy == pytest.approx(correct(forest, test) / 2000, abs=0.04)
    assert forest.out_of_bag.mean() == pytest.approx(1 / np.e, abs=0.01)


entries = st.tuples(
    st.integers(0, 4), st.sampled_from(["p", "q", "r", None]), st.integers(0, 2), st.integers(1, 3)
)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(entries, min_size=2, max_size=12))
def test_every_node_takes_the_earliest_test_with_the_least_gini_impurity(drawn):
    table = Table.from_rows(["x", "kind", "y"], [entry[:3] for entry in drawn])
    bins, labels, rows = Bins.of(table), table.label_codes, np.arange(len(table))
    weights = np.array([entry[3] for entry in drawn])
    growth = grow(bins, Sample(1, 0 * rows, rows, 1.0 * weights, labels, 3), max_depth=None)

    def sides(rows, test):
        codes, code = table.codes[rows, bins.attribute[test]], bins.code[test]
        passes = codes <= code if bins.numeric[test] else codes == code
        return [rows[passes], rows[~passes]]

    def impurity(parts):
        return weighted_gini([np.bincount(labels[p].repeat(weights[p])).tolist() for p in parts])

    nodes = [rows]
    for node, here in enumerate(nodes):
        tests = [test for test in range(len(bins)) if all(map(len, sides(here, test)))]
        if len(set(labels[here])) == 1 or not tests:
            assert growth.tests[node] == NO_TEST
            assert set(growth.leaves[here]) == {node}
        else:
            assert growth.tests[node] == min(tests, key=lambda test: impurity(sides(here, test)))
            nodes += sides(here, growth.tests[node])
    assert len(nodes) == len(growth.tests)


@settings(derandomize=True, deadline=None, max_examples=30)
@given(st.lists(entries, min_size=2, max_size=8))
@every_learner
def test_scores_are_shares_on_any_small_table(learn, drawn):
    assume(len({entry[2] for entry in drawn}) > 1)
    table = Table.from_rows(["x", "kind", "y"], [entry[:3] for entry in drawn])
    model = learn(table)
    assert model.predict([[9, "new"], [0, None]]).scores.sum(axis=1) == pytest.approx([1, 1])
    assert "nan" not in model.describe()


@pytest.mark.parametrize("learn", [bagging, random_forest])
def test_the_seed_alone_decides_the_forest(learn):
    table = clouds(60, 2)
    first, again, other = (learn(table, seed=s).predict(table).scores.tolist() for s in (1, 1, 2))
    assert first == again != other


def test_a_node_whose_drawn_attributes_are_constant_tries_the_others():
    table = Table.from_rows(list("abcy"), [[0, 0, x, x] for x in (0, 1) * 20])
    assert random_forest(table).predict([[0, 0, 1]]).scores.tolist() == [[0, 1]]


@every_learner
def test_the_midpoint_as_written_goes_to_the_low_side(learn):
    table = Table.from_rows(["x", "y"], [[0.1, "a"], [0.7, "b"]] * 10)
    assert learn(table).predict([[0.4], [0.4000001]]).labels == ["a", "b"]


@every_learner
def test_rows_left_out_of_training_change_nothing(learn):
    rows = [[1, "p", "a"], [2, "q", "a"], [8, "p", "b"], [9, "q", "b"], [10, "q", "a"]]
    whole = Table.from_rows(["x", "kind", "y"], [[3, "r", "c"], *rows])
    alone, queries = Table.from_rows(["x", "kind", "y"], rows), [[x, "r"] for x in range(11)]
    scores = learn(whole.subset(range(1, 6))).predict(queries).scores
    assert scores[:, 1:] == pytest.approx(learn(alone).predict(queries).scores)


@every_learner
def test_progress_rises_to_one_and_no_queries_get_no_labels(learn):
    shares = []
    assert learn(built_in("wachstum"), progress=shares.append).predict([]).labels == []
    assert shares == sorted(shares)
    assert shares[-1] == 1


@every_learner
@pytest.mark.parametrize(
    ("rows", "rule"),
    [
        ([[1, "a"], [2, "a"]], "two classes"),
        ([[1, "a"], [None, "b"]], "every number"),
        ([[x, x] for x in range(101)], "at most 100 classes"),
    ],
)
def test_a_bad_table_is_refused_by_name(learn, rows, rule):
    with pytest.raises(InputError, match=rule):
        learn(Table.from_rows(["x", "y"], rows))


@pytest.mark.parametrize(
    ("learn", "options", "rule"),
    [
        (bagging, {"trees": 0}, "number of trees"),
        (bagging, {"seed": -1}, "seed"),
        (bagging, {"max_depth": 0}, "depth"),
        (random_forest, {"attributes_per_node": 3}, "from 1 to 2"),
        (adaboost, {"rounds": 2.5}, "number of rounds"),
        (gradient_boosting, {"learning_rate": float("nan")}, "learning rate"),
    ],
)
def test_a_bad_option_is_refused_by_name(learn, options, rule):
    with pytest.raises(InputError, match=rule):
        learn(built_in("drinks"), **options)
