import numpy as np


def min_max_scale(train, rows):
    train, rows = np.array(train, np.float32), np.array(rows, np.float32)
    low = train.min(axis=0)
    spread = train.max(axis=0) - low
    return np.divide(rows - low, spread, out=np.zeros_like(rows), where=spread > 0)
