import numpy as np


def auc(actual, scores, positive):
    chosen = np.array(actual) == positive
    _, level, counts = np.unique(np.float32(scores), return_inverse=True, return_counts=True)
    ranks = (counts.cumsum() - (counts - 1) / 2)[level]
    count = chosen.sum()
    return np.float32((ranks[chosen].mean() - (count + 1) / 2) / (len(actual) - count))
