"""From each class's score to the verdict."""

import numpy as np

from algorithms.model import Predictions
from algorithms.table import Floats

# Sums of the same logarithms in another order differ by far less than this.
_ROUNDING = 1e-12


def verdicts(classes: tuple[str, ...], scores: Floats) -> Predictions:
    """The highest score wins, and at a tie the first declared class. Scores are shares of 1."""
    top = scores >= scores.max(axis=1, keepdims=True) - _ROUNDING
    return Predictions(classes, top.argmax(axis=1), np.asarray(top.sum(axis=1) > 1), scores)
