"""The soft-margin SVM, its kernels, and logistic regression."""

import tracemalloc
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from sklearn.metrics.pairwise import pairwise_kernels
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from threadpoolctl import threadpool_limits

from algorithms.errors import InputError
from algorithms.logistic import logistic_regression
from algorithms.svm import KERNELS, Kernel, hard_margin, smo, svm
from algorithms.table import Table
from benchmarks.methods.harness import blobs, published_split

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
seeded = settings(derandomize=True, deadline=None, max_examples=40)
learners = pytest.mark.parametrize("learn", [svm, logistic_regression])


@pytest.fixture(autouse=True, scope="module")
def one_thread():
    """On matrices this small, threads spend far longer waiting for each other than working."""
    with threadpool_limits(1):
        yield


THEIR_NAMES = {"linear": "linear", "polynomial": "poly", "rbf": "rbf"}
LINE = [[0, "a"], [1, "a"], [3, "b"], [4, "b"]]


def table_of(rows):
    return Table.from_rows([f"x{place}" for place in range(len(rows[0]))], rows)


def clouds(seed, classes=2, rows=30, features=3):
    rng = np.random.default_rng(seed)
    y = np.arange(rows) % classes
    x = (rng.normal(size=(classes, features))[y] + rng.normal(size=(rows, features))).round(1)
    return x, y, table_of([[*point, label] for point, label in zip(x.tolist(), y, strict=True)])


def correct(learn, name, **options):
    header, train, test = published_split(name)
    model = learn(Table.from_rows(header, train), **options)
    assert model.converged
    labels = model.predict([row[:-1] for row in test]).labels
    return sum(label == row[-1] for label, row in zip(labels, test, strict=True))


def test_standardised_logistic_regression_gets_169_of_171_on_breast_cancer():
    assert correct(logistic_regression, "breast-cancer-wdbc") == 169


@pytest.mark.parametrize("kernel", KERNELS)
def test_the_svm_is_as_accurate_as_scikit_learn_on_breast_cancer(kernel):
    _, train, test = published_split("breast-cancer-wdbc")
    scaler = StandardScaler()
    theirs = SVC(kernel=THEIR_NAMES[kernel], degree=2, coef0=1)
    theirs.fit(scaler.fit_transform([row[:-1] for row in train]), [row[-1] for row in train])
    share = theirs.score(scaler.transform([row[:-1] for row in test]), [row[-1] for row in test])
    assert correct(svm, "breast-cancer-wdbc", kernel=kernel) == round(share * len(test))


def test_a_linear_svm_gets_every_mushroom_right():
    assert correct(svm, "mushroom") == 2438


@learners
def test_it_converges_on_unscaled_data_with_a_large_c(learn):
    assert correct(learn, "breast-cancer-wdbc", c=1e6, standardise=False) > 155


@seeded
@given(st.integers(0, 10**6), st.sampled_from(KERNELS), st.sampled_from([0.01, 1, 30]))
def test_the_svm_reaches_scikit_learns_objective(seed, kernel, c):
    x, y, table = clouds(seed)
    theirs = SVC(C=c, kernel=THEIR_NAMES[kernel], gamma=0.5, degree=2, coef0=1, tol=1e-7).fit(x, y)
    beta, chosen = theirs.dual_coef_[0], theirs.support_vectors_
    values = pairwise_kernels(
        chosen, metric=theirs.kernel, filter_params=True, gamma=0.5, degree=2, coef0=1
    )
    model = svm(table, c=c, kernel=kernel, gamma=0.5, standardise=False)
    objective = abs(beta).sum() - beta @ values @ beta / 2
    assert model.machines[0].objective == pytest.approx(objective, rel=1e-5)
    assert model.decisions(table)[:, 0] == pytest.approx(-theirs.decision_function(x), abs=0.02)


@pytest.mark.parametrize("kernel", KERNELS)
def test_several_classes_vote_as_in_scikit_learn(kernel):
    x, y, table = clouds(5, classes=4, rows=80)
    theirs = SVC(kernel=THEIR_NAMES[kernel], degree=2, coef0=1).fit(x, y).predict(x)
    assert svm(table, kernel=kernel, standardise=False).predict(table).codes.tolist() == [*theirs]


def test_a_large_c_gives_the_hard_margin():
    rows = [[3, 3, "+"], [4, 3, "+"], [1, 1, "-"], [0, 2.5, "-"]]
    street = hard_margin([(row[:-1], row[-1]) for row in rows])
    line = svm(table_of(rows), c=1e6, standardise=False).boundary()
    assert [*line.w, line.b] == pytest.approx(list(map(float, (*street.w, street.b))))


def test_the_kernel_cache_keeps_to_its_budget_and_changes_no_result(monkeypatch):
    table = Table.from_rows(*blobs(1500, 2, seed=2))
    roomy = svm(table, kernel="rbf")
    monkeypatch.setattr(smo, "CACHE_BYTES", 100_000)
    tracemalloc.start()
    tight = svm(table, kernel="rbf")
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 1_000_000 < len(tight.support) * len(table) * 8
    assert tight.machines[0].objective == roomy.machines[0].objective


def test_kernel_values_are_exact_where_they_are_rational():
    x, z = [0.1, 2], [3, -1]
    assert Kernel("linear").work(x, z).exact == Fraction(-17, 10)
    assert Kernel("polynomial", degree=3).work(x, z).exact == Fraction(-343, 1000)
    assert Kernel("rbf").work(x, x).exact == 1
    far = Kernel("rbf", gamma=0.5).work(x, z)
    assert (far.exact, far.argument) == (None, Fraction(-1741, 200))


@pytest.mark.parametrize("name", KERNELS)
def test_kernels_agree_on_paper_and_in_floats(name):
    kernel, x, z = Kernel(name, 0.25, 3, 2), [0.5, -2], [3, 1]
    in_floats = kernel.matrix(np.array([x]), np.array([z], dtype=float))
    assert float(kernel.work(x, z)) == pytest.approx(in_floats.item())


@seeded
@given(st.integers(0, 10**6), st.integers(2, 4), st.sampled_from([0.01, 1, 100]), st.booleans())
def test_logistic_regression_reaches_scikit_learns_objective(seed, classes, c, wide):
    x, y, table = clouds(seed, classes, features=310 if wide and c <= 1 else 3)
    theirs = LogisticRegression(C=c, tol=1e-9, max_iter=5000).fit(x, y)
    chances = theirs.predict_proba(x)
    objective = (theirs.coef_**2).sum() / 2 + c * log_loss(y, chances, normalize=False)
    model = logistic_regression(table, c=c, standardise=False)
    assert model.converged
    assert model.objective == pytest.approx(objective, rel=1e-6)
    assert model.probabilities(table) == pytest.approx(chances, abs=1e-3)


@pytest.mark.parametrize("c", [1e-9, 1, 1e9])
@pytest.mark.parametrize("size", [1e-3, 1, 1e12])
def test_logistic_regression_is_stable_on_separable_data_of_any_size(c, size):
    rows = [[x * size, x * size, label] for x, label in LINE]
    model = logistic_regression(table_of(rows), c=c, standardise=False)
    line = model.boundary()
    assert model.converged
    assert -line.b / line.w.sum() == pytest.approx(2 * size, rel=0.05)


@learners
def test_a_query_on_the_boundary_is_tied_and_takes_the_first_class(learn):
    found = learn(table_of(LINE)).predict([[2], [2.01], [-1e6]])
    assert (found.labels, found.tied.tolist()) == (["a", "b", "a"], [True, False, False])
    assert found.scores[1, 1] > found.scores[1, 0]


@learners
def test_rows_that_cannot_be_told_apart_are_tied(learn):
    assert learn(table_of([[1, "a"], [1, "b"]])).predict([[1]]).tied.all()


@learners
def test_the_boundary_is_given_in_the_tables_own_units(learn):
    line = learn(table_of([["k", 1e9 + 10 * x, label] for x, label in LINE])).boundary()
    assert line.names == ("x0=k", "x1")
    assert -(line.b + line.w[0]) / line.w[1] - 1e9 == pytest.approx(20, abs=1e-3)


@learners
def test_nothing_is_learnt_from_rows_that_were_left_out(learn):
    rows = [["p", 0, "a"], [None, 1, "a"], ["q", 3, "b"], ["q", 5, "b"]]
    whole = table_of([["new", 900, "c"], *rows])
    queries = [["new", 2], ["other", 4], [None, 0]]
    alone, part = learn(table_of(rows)), learn(whole.subset([1, 2, 3, 4]))
    assert part.predict(queries).scores[:, 1:] == pytest.approx(alone.predict(queries).scores)
    assert part.predict(queries).labels == alone.predict(queries).labels
    assert part.predict([]).labels == []


@learners
def test_stopping_early_is_reported(learn):
    table = clouds(1)[2]
    assert "Not converged after 2 steps" in learn(table, max_steps=2).describe()
    assert "Not converged" not in learn(table).describe()


@learners
def test_progress_rises_to_1(learn):
    shares = []
    learn(clouds(1, classes=3, rows=900)[2], progress=shares.append)
    assert shares == sorted(shares)
    assert shares[0] < shares[-1] == 1


@learners
@pytest.mark.parametrize(
    ("rows", "options", "rule"),
    [
        (LINE[:2], {}, "two classes"),
        ([*LINE, [None, "a"]], {}, "row 5 has no 'x0'"),
        ([*LINE, [1e200, "a"]], {"standardise": False}, "smaller than"),
        ([[n, n] for n in range(101)], {}, "100 classes"),
        ([[str(n), n % 2] for n in range(8000)], {}, "drop a column such as 'x0'"),
        (LINE, {"c": 0}, "C must be"),
        (LINE, {"c": float("nan")}, "finite"),
        (LINE, {"max_steps": 0}, "at least 1"),
    ],
)
def test_bad_input_names_the_rule(learn, rows, options, rule):
    with pytest.raises(InputError, match=rule):
        learn(table_of(rows), **options)


@pytest.mark.parametrize(
    ("options", "rule"),
    [
        ({"kernel": "sigmoid"}, "kernel must be"),
        ({"gamma": 0}, "Gamma"),
        ({"degree": 2.5}, "whole number"),
        ({"offset": -1}, "offset"),
        ({"kernel": "polynomial", "gamma": 1e200}, "Kernel values"),
    ],
)
def test_a_bad_kernel_names_the_rule(options, rule):
    with pytest.raises(InputError, match=rule):
        svm(table_of(LINE), **options)
