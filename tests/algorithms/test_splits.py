from collections import Counter
from decimal import Decimal, localcontext
from fractions import Fraction
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from algorithms.criteria import Criterion, entropy, errors, gain, gain_ratio, gini, misclassified
from algorithms.errors import InputError
from algorithms.logarithms import LogRatio
from algorithms.splits import Branch, Threshold, choose_split, split_at, splits_of
from algorithms.table import Table
from exercises.tables import built_in

WACHSTUM = built_in("wachstum")
WEATHER = built_in("weather.nominal")
FEUCHTE, SAEURE, TEMP = range(3)


def scores(table, criterion):
    return {c.name: c.score for c in choose_split(table, criterion).candidates}


def under(feuchte):
    return WACHSTUM.subset([row[FEUCHTE] == feuchte for row in WACHSTUM.rows])


def test_feuchte_leaves_the_fewest_errors():
    assert WACHSTUM.class_counts == (8, 8)
    assert misclassified(WACHSTUM.class_counts) == 8
    assert scores(WACHSTUM, "errors") == {"Feuchte": 5, "Säure": 7, "Temp": 7}
    [split] = choose_split(WACHSTUM, "errors").best_splits
    assert split.branches == (Branch("trocken", (7, 4)), Branch("feucht", (1, 4)))


def test_alkalisch_is_a_tie():
    assert Branch("alkalisch", (2, 2)) in splits_of(WACHSTUM, SAEURE)[0].branches


def test_five_cuts_of_temp_are_equally_good():
    cuts = choose_split(WACHSTUM, "errors", [TEMP]).best_splits
    assert [cut.threshold.low for cut in cuts] == [3, 5, 6, 7, 10]


def test_gain_picks_feuchte_but_gain_ratio_picks_temp():
    [best] = choose_split(WACHSTUM, "gain").best
    assert (best.name, round(float(best.score), 6)) == ("Feuchte", 0.124256)
    assert choose_split(WACHSTUM, "gain-ratio").best_names == ("Temp",)


def test_five_splits_tie_under_trocken():
    best = choose_split(under("trocken"), "errors").best_splits
    assert [errors(split.counts) for split in best] == [3] * 5


def test_under_feucht_temp_beats_saeure():
    assert scores(under("feucht"), "errors") == {"Feuchte": 1, "Säure": 1, "Temp": 0}


def test_the_weather_has_quinlans_entropy_and_gains():
    assert round(float(entropy(WEATHER.class_counts)), 3) == 0.940
    gains = {name: round(float(bits), 6) for name, bits in scores(WEATHER, "gain").items()}
    assert gains == {
        "outlook": 0.246750,
        "humidity": 0.151836,
        "windy": 0.048127,
        "temperature": 0.029223,
    }


def test_outlook_and_humidity_tie_at_four_errors():
    best = choose_split(WEATHER, "errors").best
    assert [(c.name, c.score) for c in best] == [("outlook", 4), ("humidity", 4)]


def test_odor_gets_8004_mushrooms_right():
    [best] = choose_split(built_in("mushroom"), "errors").best
    assert (best.name, 8124 - best.score) == ("odor", 8004)


def test_a_threshold_is_judged_by_its_partition():
    drinks = built_in("drinks")
    [best] = choose_split(drinks, "gini").best_splits
    assert best.threshold == Threshold(3, 6)
    assert best.threshold.midpoint == Fraction(9, 2)
    assert [split_at(drinks, 0, t) == best for t in (2.9, 3, 5.999, 6)] == [
        False,
        True,
        True,
        False,
    ]
    assert split_at(drinks, 0, 8) is None


def test_rows_without_the_number_take_a_branch_of_their_own():
    table = Table.from_rows("xy", [[1, "a"], [2, "b"], [None, "b"]])
    [split] = splits_of(table, 0)
    assert split.branches == (Branch("<=", (1, 0)), Branch(">", (0, 1)), Branch(None, (0, 1)))


def test_a_constant_number_offers_no_split():
    assert choose_split(Table.from_rows("xy", [[1, "a"], [1, "b"]]), "gain").best == ()


def test_entropies_are_equal_when_their_products_are():
    assert entropy([4, 1, 1, 1, 1]) == entropy([2, 2, 2, 2]) == 2
    assert gain([(1, 2), (2, 4), (3, 6)]) == 0
    assert str(float(gain([(1, 2), (2, 4), (3, 6)]))) == "0.0"
    assert gain_ratio([(3, 0), (0, 7)]) == gain_ratio([(1, 0), (0, 1)]) == 1


def test_logarithms_too_close_for_floats_are_still_told_apart():
    # Two neighbouring convergents of its continued fraction, so one lies on each side.
    log2_of_3 = LogRatio(((3, 1),), ((2, 1),))
    below, above = sorted([Fraction(10439860591, 6586818670), Fraction(9809721694, 6189245291)])
    assert float(below) == float(above)
    assert below < log2_of_3 < above


def test_gini_is_a_fraction():
    assert gini([3, 1]) == Fraction(3, 8)


@pytest.mark.parametrize(
    ("call", "rule"),
    [
        (lambda: choose_split(WEATHER, "luck"), "must be one of errors, gain"),
        (lambda: choose_split(WEATHER.subset([]), "gain"), "at least one row"),
        (lambda: choose_split(Table.from_rows("xy", [[1, None]]), "gain"), "row 1 has no 'y'"),
        (lambda: entropy([0, 0]), "at least one row"),
        (
            lambda: splits_of(Table.from_rows("xy", [[n, n] for n in range(3000)]), 0),
            "3,000 classes",
        ),
    ],
)
def test_bad_input_is_told_the_rule(call, rule):
    with pytest.raises(InputError, match=rule):
        call()


@cache
def textbook_entropy(*counts):
    shares = [Decimal(count) / sum(counts) for count in counts]
    return -sum(share * share.ln() for share in shares)


def textbook_merit(criterion, groups):
    """The formula as a textbook has it, to 40 places. Higher is better."""
    rows = sum(map(len, groups))
    counts = [Counter(group).values() for group in groups]
    if criterion == "errors":
        return sum(map(max, counts))
    if criterion == "gini":
        return sum(Fraction(count**2, sum(branch)) for branch in counts for count in branch)
    with localcontext(prec=60):
        before = textbook_entropy(*Counter(label for group in groups for label in group).values())
        gained = before - sum(sum(branch) * textbook_entropy(*branch) for branch in counts) / rows
        if criterion == "gain-ratio" and len(groups) > 1:
            gained /= textbook_entropy(*map(len, groups))
        return round(gained, 40)


def every_partition(rows):
    for attribute in range(3):
        known = sorted({row[attribute] for row in rows} - {None})
        numeric = attribute > 0 and known
        for low in known[:-1] if numeric else [None]:
            groups = {}
            for row in rows:
                value = row[attribute]
                branch = value <= low if numeric and value is not None else value
                groups.setdefault(branch, []).append(row[-1])
            yield (attribute, low), list(groups.values())


@pytest.mark.parametrize("criterion", Criterion)
@settings(derandomize=True, deadline=None, max_examples=100)
@given(
    st.lists(
        st.tuples(
            st.sampled_from(["p", "q", "r", None]),
            st.integers(-3, 3),
            st.sampled_from([None, 0, Fraction(1, 10), Fraction(1, 3), 2]),
            st.sampled_from("abc"),
        ),
        min_size=1,
        max_size=14,
    )
)
def test_the_best_splits_are_those_found_by_trying_every_one(criterion, rows):
    merits = {split: textbook_merit(criterion, groups) for split, groups in every_partition(rows)}

    best = choose_split(Table.from_rows("wxyz", rows), criterion).best_splits

    found = [(split.attribute, split.threshold and split.threshold.low) for split in best]
    assert found == [split for split in merits if merits[split] == max(merits.values())]
