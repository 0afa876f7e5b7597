import numpy as np


def knn(examples, query, k):
    points = np.array([features for features, _ in examples])
    labels = np.array([label for _, label in examples])
    nearest = np.argsort(np.linalg.norm(points - np.array(query), axis=1))[:k]
    names, counts = np.unique(labels[nearest], return_counts=True)
    return names[np.argmax(counts)]
