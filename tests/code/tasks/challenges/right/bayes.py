"""Naive Bayes, with Laplace smoothing for words and a bell for numbers."""

import math
from collections import Counter
from statistics import NormalDist


def log_likelihood(values, whole_column):
    if isinstance(values[0], str):
        counts, size = Counter(values), len(values) + len(set(whole_column))
        return lambda value: math.log((counts[value] + 1) / size)
    bell = NormalDist.from_samples(values)
    return lambda value: -(bell.zscore(value) ** 2) / 2 - math.log(bell.stdev)


def classify(examples, queries):
    columns = list(zip(*(x for x, _ in examples), strict=True))
    sizes = Counter(label for _, label in examples)
    models = {}
    for label in sizes:
        own = zip(*(x for x, y in examples if y == label), strict=True)
        models[label] = list(map(log_likelihood, own, columns))

    def score(label, query):
        terms = (term(value) for term, value in zip(models[label], query, strict=True))
        return math.log(sizes[label]) + sum(terms)

    return [max(sizes, key=lambda label: score(label, query)) for query in queries]
