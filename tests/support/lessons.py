"""Holds the numbers in a lesson's text to those that `algorithms` computes."""

import re

from content import COURSE
from exercises.messages import render


def assert_says(folder, *values):
    """Each value stands in the lesson, in every language and in that language's notation.

    A value is anything that a message can hold: 13, Fraction(1, 4), rounded(0.94029, 3), or
    joined(9, " + ", 1, " = ", 10) for a phrase.
    """
    paths = sorted((COURSE / folder).glob("*.md"))
    assert paths
    for path in paths:
        text = _plain(path.read_text(encoding="utf-8"))
        for value in values:
            wanted = _plain(render(value, path.stem))
            alone = rf"(?<!\d)(?<!\d[.,]){re.escape(wanted)}(?![.,]?\d)"
            assert re.search(alone, text), f"{folder}/{path.name} does not say {wanted}"


def _plain(text):
    return " ".join(text.replace("{,}", ",").replace("−", "-").split())
