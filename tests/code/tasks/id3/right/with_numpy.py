"""Skips constant attributes, and labels all the queries while it grows."""

import numpy as np


def information(labels):
    counts = np.unique(labels, return_counts=True)[1]
    return -(counts * np.log2(counts / len(labels))).sum()


def label(x, y, queries):
    names, counts = np.unique(y, return_counts=True)
    answers = np.full(len(queries), names[counts.argmax()], dtype=object)
    useful = [j for j, column in enumerate(x.T) if len(set(column)) > 1]
    if useful and len(names) > 1:
        j = min(useful, key=lambda j: sum(information(y[x[:, j] == v]) for v in set(x[:, j])))
        for value in set(x[:, j]) & set(queries[:, j]):
            rows, asked = x[:, j] == value, queries[:, j] == value
            answers[asked] = label(x[rows], y[rows], queries[asked])
    return answers


def id3(examples, queries):
    x, y = zip(*examples, strict=True)
    return label(np.array(x), np.array(y), np.array(queries))
