"""Subgradient descent as the statement suggests it, scoring with w·x − b."""

import numpy as np


def linear_svm(examples, queries, positive):
    x = np.array([features for features, _ in examples], float)
    y = np.array([1 if label == positive else -1 for _, label in examples])
    mean = x.mean(axis=0)
    pulls = y[:, None] * np.c_[x - mean, -np.ones(len(x))]
    theta, penalised = np.zeros(pulls.shape[1]), np.append(np.ones(len(mean)), 0)
    for step in range(2000):
        theta += ((pulls @ theta < 1) @ pulls - penalised * theta) / (step + 10)
    return (np.array(queries) - mean) @ theta[:-1] - theta[-1]
