"""Three entropies, in float32."""

import numpy as np


def entropy(items):
    shares = (np.unique(items, return_counts=True)[1] / len(items)).astype(np.float32)
    return -(shares * np.log2(shares)).sum()


def information_gain(values, labels):
    pairs = [repr(pair) for pair in zip(values, labels, strict=True)]
    return entropy(values) + entropy(labels) - entropy(pairs)
