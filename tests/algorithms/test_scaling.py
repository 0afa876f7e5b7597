from fractions import Fraction

import numpy as np
import pytest
from sklearn.preprocessing import MinMaxScaler, StandardScaler

from algorithms.one_hot import fit_one_hot
from algorithms.scaling import fit_scaling, min_max, z_score
from algorithms.table import Table
from tests.support.published import published_split


def table_of(rows):
    return Table.from_rows([*map(str, range(len(rows[0]) - 1)), "class"], rows)


def test_min_max_is_exact_unclipped_and_zero_on_a_constant_column():
    assert [min_max([0.1, 0.4])(x) for x in (0.2, 0.7, 0)] == [Fraction(1, 3), 2, Fraction(-1, 3)]
    assert min_max([5, 5])(9) == z_score([5, 5])(9) == 0


def test_a_z_score_divides_by_n_unless_it_is_of_a_sample():
    assert z_score([1, 2, 3], sample=True)(1) == -1
    assert z_score([1, 2, 3])(1) == pytest.approx(-(1.5**0.5))


@pytest.mark.parametrize(
    ("method", "scaler"), [("min-max", MinMaxScaler), ("z-score", StandardScaler)]
)
def test_scales_are_those_that_scikit_learn_learns_from_the_training_rows(method, scaler):
    train, test = published_split("breast-cancer-wdbc")
    scaling, theirs = fit_scaling(train, method), scaler().fit(train.floats).transform(test.floats)
    np.testing.assert_allclose(scaling.floats(test), theirs, atol=1e-12)
    assert scaling.scale(3)(test.rows[0][3]) == pytest.approx(theirs[0, 3])


def test_scaling_keeps_differences_that_a_float_cannot_hold():
    table = table_of([[10**20 + step, "a"] for step in (0, 1, 4)])
    assert fit_scaling(table, "min-max").floats(table).ravel().tolist() == [0, 0.25, 1]


def test_one_hot_has_columns_only_for_the_values_of_the_training_rows():
    table = table_of([["x", 1, "a"], [None, 2, "b"], ["y", 3, "a"]])
    coding = fit_one_hot(table.subset([0, 1]))
    assert coding.names == ("0=?", "0=x", "1")
    assert coding.matrix(table).tolist() == [[0, 1, 1], [1, 0, 2], [0, 0, 3]]
