"""Improves one weight at a time, and rounds its answers."""

import math


def logistic_regression(examples, queries, positive, c):
    def probability(x):
        score = sum(weight * value for weight, value in zip(w, x, strict=True))
        return (1 + math.tanh(score / 2)) / 2

    rows = [([1, *x], label == positive) for x, label in examples]
    w, largest_step = [0] * len(rows[0][0]), 1
    while largest_step > 1e-4:
        largest_step = 0
        for j in range(len(w)):
            slope = (w[j] if j else 0) + c * sum((probability(x) - t) * x[j] for x, t in rows)
            step = slope / (1 + c * sum(x[j] ** 2 for x, _ in rows) / 4)
            w[j] -= step
            largest_step = max(largest_step, abs(step))
    return tuple(round(probability([1, *query]), 2) for query in queries)
