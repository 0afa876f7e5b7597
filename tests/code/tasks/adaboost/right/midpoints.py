"""Midpoints, a stump of one label with no test at all, and weights updated without exp."""

import math
from collections import Counter
from itertools import pairwise, permutations


def answer(row, feature, threshold, left, right):
    return right if feature is not None and row[feature] > threshold else left


def adaboost(examples, rounds, queries):
    labels = sorted({label for _, label in examples})
    options = [(None, None, label, label) for label in labels]
    for feature in range(len(queries[0])):
        for low, high in pairwise(sorted({row[feature] for row, _ in examples})):
            options += [(feature, (low + high) / 2, *sides) for sides in permutations(labels)]
    missed = {
        o: {i for i, (row, y) in enumerate(examples) if answer(row, *o) != y} for o in options
    }
    weights = [1 / len(examples) for _ in examples]
    stumps, votes = [], [Counter() for _ in queries]
    while len(stumps) < rounds:
        errors = {option: sum(weights[i] for i in missed[option]) for option in options}
        best = min(errors, key=errors.get)
        error = errors[best]
        stumps.append((*best, math.atanh(1 - 2 * error)))
        weights = [
            w / (error if i in missed[best] else 1 - error) / 2 for i, w in enumerate(weights)
        ]
        for query, tally in zip(queries, votes, strict=True):
            tally[answer(query, *best)] += stumps[-1][-1]
    return [stumps, tuple(max(tally, key=tally.get) for tally in votes)]
