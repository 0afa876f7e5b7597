import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sandbox import OverLimit
from sandbox.inside.codec import Malformed
from sandbox.replies import read_outcome, read_progress

KINDS = ["returned", "raised", "not plain", "limit", "at", "syntax", "loaded", "pandas"]
TEXT = st.text(st.sampled_from("a\0\ud800"), max_size=3) | st.sampled_from(["memory", "time"])
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | TEXT,
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(TEXT, inner, max_size=2),
    max_leaves=6,
)


@pytest.mark.parametrize(
    "reply",
    [
        b"",
        b"[]",
        b"\xff",
        b'{"returned": 1}',
        b'["returned", 1, "yes", ""]',
        b'["limit", "cpu", ""]',
        b'["returned", 1, false, ""]["returned", 2, false, ""]',
        b'["raised", "Error", "", 1e999, ""]',
        b'["returned", %s, false, ""]' % (b"9" * 400),
        b'["returned", %s, false, ""]' % (b"9" * 10_000),
        b'["returned", %s, false, ""]' % (b"[" * 200 + b"]" * 200),
        b"[" * 1_000_000,
    ],
    ids=lambda reply: repr(reply[:30]),
)
def test_a_forged_reply_is_malformed(reply):
    with pytest.raises(Malformed):
        read_outcome(reply, print_characters=10, answer_bytes=2**20)


def test_the_size_of_an_answer_is_checked_outside_as_well():
    reply = json.dumps(["returned", "x" * 200, False, ""]).encode()
    assert read_outcome(reply, print_characters=0, answer_bytes=100) == OverLimit("answer")


@settings(derandomize=True, deadline=None, max_examples=300, database=None)
@given(st.sampled_from(KINDS), st.lists(VALUES, max_size=4))
def test_any_reply_is_malformed_or_fit_to_store(kind, fields):
    reply = json.dumps([kind, *fields]).encode()
    for read in (lambda: read_outcome(reply, 10, 1000), lambda: read_progress(reply, 10)):
        with suppress(Malformed):
            shown = repr(read())
            assert "\\x00" not in shown
            assert "\\ud800" not in shown
