"""Tries each small set of rows as the support vectors."""

from itertools import combinations

import numpy as np


def linear_svm(examples, queries, positive):
    y = np.array([1 if label == positive else -1 for _, label in examples])
    signed = y[:, None] * np.array([features for features, _ in examples], float)
    system = np.block([[signed @ signed.T, y[:, None]], [y, 0]])
    for count in range(2, signed.shape[1] + 2):
        for rows in map(list, combinations(range(len(y)), count)):
            part = system[[*rows, -1]][:, [*rows, -1]]
            if abs(np.linalg.det(part)) > 1e-6:
                *alphas, b = np.linalg.solve(part, [1] * count + [0])
                w = alphas @ signed[rows]
                if min(alphas) > -1e-9 and (signed @ w + y * b).min() > 1 - 1e-6:
                    return [1e-12 * (w @ query + b) for query in queries]
    raise ValueError("The classes overlap.")
