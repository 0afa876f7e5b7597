"""Signs for labels, `<` for the test, float32, and the last of the best stumps."""

import numpy as np


def adaboost(examples, rounds, queries):
    table = np.array([row for row, _ in examples], dtype=np.float32)
    names, codes = np.unique([label for _, label in examples], return_inverse=True)
    tests = [(f, t, s) for f, c in enumerate(table.T) for t in np.unique(c) for s in (True, False)]
    tests.reverse()
    wrong = np.array([((table[:, f] < t) == s) != codes for f, t, s in tests])
    weights, votes, stumps = np.ones(len(table), np.float32), np.zeros(len(queries)), []
    for _ in range(rounds):
        errors = wrong @ weights / weights.sum()
        best = errors.argmin()
        feature, threshold, side = tests[best]
        odds = 1 / errors[best] - 1
        weights[wrong[best]] *= odds
        say = np.log(odds) / 2
        stumps.append([feature, threshold, names[int(side)], names[int(not side)], say])
        votes += np.where((np.array(queries)[:, feature] < threshold) == side, say, -say)
    return stumps, names[(votes > 0).astype(int)]
