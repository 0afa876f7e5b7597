"""Information in fractions of rows, and comparisons with J48's margin."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from algorithms.table import Floats

# Two floats closer than this are equal.
MARGIN = 1e-6


def at_least(these: Any, those: Any) -> Any:
    """>= within the margin, for numbers or arrays."""
    return those - these < MARGIN


def beats(these: Any, those: Any) -> Any:
    """> by more than the margin, for numbers or arrays."""
    return these - those > MARGIN


def first_best(values: Floats) -> int:
    """Go through the values in order, and change your mind only for one that beats the best."""
    records = (values == np.maximum.accumulate(values)).nonzero()[0]
    best, top = 0, float(values[0])
    for place, value in zip(records.tolist(), values[records].tolist(), strict=True):
        if value - top > MARGIN:
            best, top = place, value
    return best


def n_log_n(weights: Floats) -> Floats:
    """n · log₂ n, which is 0 for no weight."""
    return weights * np.log2(np.where(weights < MARGIN, 1, weights))


def information(weights: NDArray[Any]) -> Any:
    """The entropy along the last axis, times the total weight: the bits for all rows together."""
    return n_log_n(weights.sum(axis=-1)) - n_log_n(weights).sum(axis=-1)


def gain(bits_saved: Any, known: Any, total: float) -> Any:
    """The gain on the rows with a known value, scaled down by their share of all rows."""
    return np.where(abs(bits_saved * known / total) < MARGIN, 0, bits_saved / total)
