"""1-NN in numpy, on one-hot words and min-max numbers."""

import numpy as np


def encode(column, known):
    column = np.array(column)
    if column.dtype.kind == "U":
        return column[:, None] == np.unique(column[:known])
    return (column - column[:known].min()) / np.ptp(column[:known])


def classify(examples, queries):
    features, labels = zip(*examples, strict=True)
    columns = zip(*features, *queries, strict=True)
    points = np.column_stack([encode(column, len(labels)) for column in columns]).astype(float)
    train, test = np.split(points, [len(labels)])
    return np.array(labels)[((train**2).sum(axis=1) - 2 * test @ train.T).argmin(axis=1)]
