"""Compares error rates of the whole table, and returns a numpy integer."""

import numpy as np


def best_attribute(examples):
    x, y = map(np.array, zip(*examples, strict=True))
    rates = []
    for column in x.T:
        counts = (np.unique(column)[:, None] == column).astype(int) @ (y[:, None] == np.unique(y))
        rates.append((len(y) - counts.max(axis=1).sum()) / len(y))
    return np.argmin(rates)
