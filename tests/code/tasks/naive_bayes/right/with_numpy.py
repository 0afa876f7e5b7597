import numpy as np


def naive_bayes(examples, query, alpha):
    table = np.array([row for row, _ in examples])
    classes, codes, sizes = np.unique(
        [y for _, y in examples], return_inverse=True, return_counts=True
    )
    counts = np.eye(len(classes))[codes].T @ (table == np.array(query))
    values = np.array([len(set(column)) for column in table.T])
    logs = np.log((counts + alpha) / np.add.outer(sizes, alpha * values)).sum(axis=1)
    scores = np.float32(sizes * np.exp(logs))
    return dict(zip(classes, scores / scores.sum(), strict=True))
