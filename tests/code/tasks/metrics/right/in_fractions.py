from fractions import Fraction
from statistics import harmonic_mean


def precision_recall_f1(actual, predicted, positive):
    hits = 0
    for row, label in enumerate(actual):
        if label == positive and predicted[row] == label:
            hits += 1
    if hits == 0:
        return [0, 0, 0]
    both = [Fraction(hits, predicted.count(positive)), Fraction(hits, actual.count(positive))]
    return [*both, harmonic_mean(both)]
