import numpy as np


def gaussian_bayes(examples, query):
    table = np.array([row for row, _ in examples], dtype=float)
    labels = np.array([label for _, label in examples])
    logs = {}
    for label in np.unique(labels):
        own = table[labels == label]
        variance = own.var(axis=0) + 1e-6
        terms = np.log(variance) + np.square(query - own.mean(axis=0)) / variance
        logs[label] = np.log(len(own)) - terms.sum() / 2
    evidence = np.logaddexp.reduce(list(logs.values()))
    return {label: np.exp(value - evidence) for label, value in logs.items()}
