import json
from contextlib import suppress

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from exercises.code.answers import close
from sandbox import decode, encode, plain
from sandbox.inside.codec import Malformed, TooLarge
from sandbox.inside.values import rebuilt

seeded = settings(derandomize=True, deadline=None, max_examples=300, database=None)

SCALARS = (
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats(-1e300, 1e300)
    | st.text("aż'\\", max_size=3)
)
KEYS = st.recursive(SCALARS, lambda keys: st.tuples(keys, keys), max_leaves=3)
VALUES = st.recursive(
    SCALARS | st.sets(KEYS, max_size=3) | st.frozensets(KEYS, max_size=3),
    lambda inner: st.lists(inner) | st.tuples(inner) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=8,
)
TAGS = st.sampled_from(["tuple", "dict", "set", "frozenset", "array", "series", "frame", "other"])
FORGED = st.recursive(
    st.sampled_from([None, 0, 1, -1, "int8", "a", [], [[], [None]], [[0], [None]]]),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(TAGS, inner, min_size=1, max_size=1)
    ),
    max_leaves=8,
)


def across(value):
    return decode(json.loads(json.dumps(encode(value))))


@seeded
@given(VALUES)
def test_a_value_comes_back_as_it_was_and_agrees_with_itself(value):
    back = across(value)
    assert (back, type(back), encode(back)) == (value, type(value), encode(value))
    assert close(back, value)


@seeded
@given(TAGS, FORGED)
def test_whatever_is_read_can_be_shown_compared_and_written_again(tag, forged):
    with suppress(Malformed):
        value = decode({tag: forged})
        assert across(value) == value
        assert repr(plain(value))
        assert not close(value, {"no": "such"})
        assert not close(value, {"no such"})


@pytest.mark.parametrize(
    "array", [np.zeros((0, 3)), np.eye(2, dtype="float32"), np.array(["a", "bc"]), np.array([True])]
)
def test_an_array_keeps_its_shape_and_type(array):
    np.testing.assert_array_equal(rebuilt(across(array)), array, strict=True)


def test_a_series_and_a_frame_keep_their_labels():
    frame = pd.DataFrame({"a": ["x", "y"], "b": [1, 2], 3: [0.5, 1.5]}).set_index(["a", "b"])
    pd.testing.assert_frame_equal(rebuilt(across(frame)), frame, check_column_type=False)
    pd.testing.assert_series_equal(rebuilt(across(frame[3])), frame[3])


def test_many_equal_labels_are_no_attack():
    assert len(across(pd.Series(0, ["a"] * 5000)).items) == 5000


@pytest.mark.parametrize(
    "forged",
    [
        {"set": [n * (2**61 - 1) for n in range(5000)]},
        {"dict": [[[1]], [2]]},
        {"dict": [[1, 2], [3]]},
        {"array": ["V8", [1], [1]]},
        {"array": ["int8", [2, 2], [[1, 2], [3]]]},
        {"series": [[[1], [None]], [1, 2], None]},
        {"frame": [[[0], [None]], [["a"], [None]], [[1, 2]]]},
        {"tuple": [], "set": []},
    ],
)
def test_a_forged_value_is_malformed(forged):
    with pytest.raises(Malformed):
        decode(forged)


@pytest.mark.parametrize("huge", [np.broadcast_to(0, (10**5, 10**5)), np.zeros((10**9, 0))])
def test_a_huge_array_is_refused_before_it_is_copied(huge):
    with pytest.raises(TooLarge):
        encode(huge, room=1000)
