"""SMO on the pair of rows that breaks the conditions most. Its scores are rounded."""

import numpy as np


def linear_svm(examples, queries, positive):
    x = np.array([features for features, _ in examples], float)
    y = np.array([1 if label == positive else -1 for _, label in examples])
    alpha = np.zeros(len(x))
    while True:
        w = (alpha * y) @ x
        biases = y - x @ w
        i = np.where((y > 0) | (alpha > 0), biases, -np.inf).argmax()
        j = np.where((y < 0) | (alpha > 0), biases, np.inf).argmin()
        if biases[i] - biases[j] < 1e-3:
            return tuple((np.array(queries) @ w + biases[i]).round(3))
        step = (biases[i] - biases[j]) / ((x[i] - x[j]) ** 2).sum()
        step = min(step, alpha[i] if y[i] < 0 else step, alpha[j] if y[j] > 0 else step)
        alpha[i] += y[i] * step
        alpha[j] -= y[j] * step
