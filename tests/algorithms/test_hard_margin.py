from fractions import Fraction
from itertools import chain, combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import linprog
from sklearn.svm import SVC

from algorithms.errors import InputError
from algorithms.svm import Inseparable, hard_margin, squared_margin_of
from exercises.tables import built_in

seeded = settings(derandomize=True, deadline=None, max_examples=60)


def examples_of(plus, minus):
    return [(x, "+") for x in plus] + [(x, "-") for x in minus]


def roles(street):
    return street.must_carry, street.may_carry, street.cannot_carry


def subsets(rows):
    return map(set, chain.from_iterable(combinations(rows, n) for n in range(len(rows) + 1)))


@st.composite
def separable(draw):
    """Points of a small grid, where duplicates and straight lines are common."""
    size = draw(st.integers(1, 3))
    rest = [st.integers(-1, 1)] * (size - 1)
    plus = st.lists(st.tuples(st.sampled_from([1, 1, 2]), *rest), min_size=1, max_size=4)
    minus = st.lists(st.tuples(st.sampled_from([0, 0, -1]), *rest), min_size=1, max_size=4)
    return examples_of(draw(plus), draw(minus))


def test_it_solves_three_points_exactly():
    street = hard_margin(examples_of([(3, 3), (4, 3)], [(1, 1)]))
    assert (street.w, street.b) == ((Fraction(1, 2), Fraction(1, 2)), -2)
    assert street.alphas == (Fraction(1, 4), 0, Fraction(1, 4))
    assert street.squared_margin == 2
    assert street.whole_boundary == ((1, 1), -4)
    assert street.labels((2, 2)) == ("+", "-")
    assert street.labels((2, 1.9)) == ("-",)


def test_the_drinks_have_a_row_on_the_margin_that_carries_no_weight():
    street = hard_margin(built_in("drinks").examples)
    assert street.whole_boundary == ((8, -2), -27)
    assert roles(street) == ((2, 5), (), (4,))


def test_w_of_3_and_4_has_a_margin_of_a_fifth_and_a_width_of_two_fifths():
    street = hard_margin(examples_of([(0.12, 0.16)], [(-0.12, -0.16)]))
    assert (street.w, street.margin, street.width) == ((3, 4), Fraction(1, 5), Fraction(2, 5))


@pytest.mark.parametrize(
    ("plus", "minus", "expected"),
    [
        ([(2, 0), (2, 1)], [(0, 0)], ((0, 2), (), (1,))),
        ([(2, 0), (2, 2)], [(0, 0), (0, 2)], ((), (0, 1, 2, 3), ())),
        ([(2, -1), (2, 0), (2, 1)], [(0, 0)], ((3,), (0, 1, 2), ())),
        ([(2, 0), (2, 0)], [(0, 0)], ((2,), (0, 1), ())),
        ([(2, 0), (2, 1)], [(0, 0), (0, -1)], ((0, 2), (), (1, 3))),
    ],
    ids=["right angle", "square", "collinear", "duplicate", "touching ends"],
)
def test_it_says_which_points_must_may_and_cannot_carry_weight(plus, minus, expected):
    assert roles(hard_margin(examples_of(plus, minus))) == expected


def test_a_square_has_three_right_sets_of_support_vectors():
    street = hard_margin(examples_of([(2, 0), (2, 2), (5, 5)], [(0, 0), (0, 2)]))
    right = [rows for rows in subsets(range(5)) if street.admits_support(rows)]
    assert right == [{0, 3}, {1, 4}, {0, 1, 3, 4}]


def test_a_boundary_is_right_in_any_positive_scaling():
    examples = examples_of([(3, 3), (4, 3)], [(1, 1)])
    street = hard_margin(examples)
    assert street.admits_boundary((0.1, 0.1), -0.4)
    assert street.scale_of((-1, -1), 4) == -2
    for w, b in ((-1, -1), 4), ((0, 0), 0), ((1, 1), -3), ((1,), -4):
        assert not street.admits_boundary(w, b)
    assert squared_margin_of(examples, "+", (1, 1), -3) == Fraction(1, 2)
    assert squared_margin_of(examples, "+", (1, 1), -2) is None


def test_a_class_named_1_is_positive_unless_another_is_asked_for():
    examples = [([0], -1), ([2], 1)]
    assert hard_margin(examples).w == (1,)
    assert hard_margin(examples, positive=-1).w == (-1,)


def test_xor_is_refused_with_the_point_where_the_classes_meet():
    with pytest.raises(Inseparable, match=r"\(1/2, 1/2\)"):
        hard_margin(examples_of([(0, 0), (1, 1)], [(0, 1), (1, 0)]))


@pytest.mark.parametrize(
    ("examples", "rule"),
    [
        ([], "two classes"),
        ([([1], "a"), ([2], "b"), ([3], "c")], "two classes"),
        ([([1], "a"), ([2, 3], "b")], "1 features"),
        ([([1], "a"), ([float("nan")], "b")], "finite"),
        ([([1], "a"), (["x"], "b")], "only numbers"),
        ([([1] * 13, "a"), ([2] * 13, "b")], "12 features"),
        ([([1e-300], "a"), ([1], "b")], "40 digits"),
    ],
)
def test_bad_input_names_the_rule(examples, rule):
    with pytest.raises(InputError, match=rule):
        hard_margin(examples)


@settings(seeded, max_examples=150)
@given(st.integers(0, 10**6))
def test_any_points_get_a_proof_of_optimality_or_cannot_be_separated(seed):
    rng = np.random.default_rng(seed)
    x = rng.integers(-6, 7, size=(rng.integers(2, 9), rng.integers(1, 5))) / 4
    y = np.resize([1, -1], len(x))
    rows = y[:, None] * np.c_[x, np.ones(len(x))]
    found = linprog(np.zeros(rows.shape[1]), -rows, -np.ones(len(x)), bounds=(None, None))
    examples = list(zip(x.tolist(), y.tolist(), strict=True))
    if not found.success:
        with pytest.raises(Inseparable):
            hard_margin(examples)
        return
    street = hard_margin(examples)
    points, alphas = np.vectorize(Fraction)(x), np.array(street.alphas, dtype=object)
    margins = y * (points @ np.array(street.w, dtype=object) + street.b)
    assert tuple(margins) == street.functional_margins
    assert (min(margins), alphas @ y, alphas @ (margins - 1)) == (1, 0, 0)
    assert min(alphas) >= 0
    assert tuple((alphas * y) @ points) == street.w


@settings(seeded, max_examples=40)
@given(separable())
def test_roles_and_support_sets_equal_those_found_by_trying_every_subset(examples):
    street = hard_margin(examples)
    signed = np.array([[*x, 1] for x, _ in examples]) * np.array(street.signs)[:, None]
    goal = np.array([*street.w, 0], dtype=float)
    corners = []
    for rows in filter(None, subsets(street.on_margin)):
        columns = signed[sorted(rows)].T
        alphas, _, rank, _ = np.linalg.lstsq(columns, goal)
        if rank == len(rows) and min(alphas) > 1e-9 and np.allclose(columns @ alphas, goal):
            corners.append(rows)
    always, ever, margin = set.intersection(*corners), set.union(*corners), set(street.on_margin)
    assert tuple(map(set, roles(street))) == (always, ever - always, margin - ever)
    for rows in filter(None, subsets(range(len(examples)))):
        mixed = set().union(*[corner for corner in corners if corner <= rows])
        assert street.admits_support(rows) == (rows in (mixed, margin))


@seeded
@given(separable())
def test_scikit_learn_finds_the_same_boundary(examples):
    street = hard_margin(examples)
    theirs = SVC(kernel="linear", C=1e4, tol=1e-9).fit([x for x, _ in examples], street.signs)
    ours = list(map(float, (*street.w, street.b)))
    assert ours == pytest.approx([*theirs.coef_[0], *theirs.intercept_], abs=1e-4)
    assert street.admits_support(theirs.support_[abs(theirs.dual_coef_[0]) > 1e-6].tolist())
