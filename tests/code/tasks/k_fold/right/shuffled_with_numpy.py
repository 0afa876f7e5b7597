import numpy as np


def k_fold(n, k):
    parts = np.array_split(np.random.default_rng(7).permutation(n), k)
    return [(np.concatenate([[], *parts[:i], *parts[i + 1 :]]), parts[i]) for i in range(k)]
