"""Tests `value <= lower value` in float32, and labels all the queries while it grows."""

import numpy as np


def information(y):
    counts = np.unique(y, return_counts=True)[1]
    return -(counts * np.log2(counts / len(y), dtype=np.float32)).sum()


def label(x, y, queries, depth):
    names, counts = np.unique(y, return_counts=True)
    answers = np.full(len(queries), names[counts.argmax()], dtype=y.dtype)
    cuts = [(j, t) for j, column in enumerate(x.T) for t in np.unique(column)[:-1]]
    if cuts and depth and len(names) > 1:
        left = [information(y[x[:, j] <= t]) + information(y[x[:, j] > t]) for j, t in cuts]
        j, t = cuts[np.argmin(left)]
        for side in (np.less_equal, np.greater):
            rows, asked = side(x[:, j], t), side(queries[:, j], t)
            answers[asked] = label(x[rows], y[rows], queries[asked], depth - 1)
    return answers


def numeric_tree(examples, queries, max_depth):
    x, y = zip(*examples, strict=True)
    return label(np.array(x, np.float32), np.array(y), np.array(queries, np.float32), max_depth)
