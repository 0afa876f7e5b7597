"""Gradient descent as the statement suggests it, with labels as +1 and −1."""

import numpy as np


def logistic_regression(examples, queries, positive, c):
    rows = np.array([np.append(x, 1) * (1 if label == positive else -1) for x, label in examples])
    w, shrinking = np.zeros(rows.shape[1]), np.append(np.ones(rows.shape[1] - 1), 0) / c
    for _ in range(3000):
        w += 0.01 * (1 / (1 + np.exp(rows @ w)) @ rows - shrinking * w)
    return 1 / (1 + np.exp(-(np.array(queries) @ w[:-1] + w[-1])))
