import numpy as np


def precision_recall_f1(actual, predicted, positive):
    real, called = np.array(actual) == positive, np.array(predicted) == positive
    hits = (real & called).sum()
    wholes = np.array([called.sum(), real.sum(), (called.sum() + real.sum()) / 2])
    return (hits / (wholes + 1e-12)).astype(np.float32)
