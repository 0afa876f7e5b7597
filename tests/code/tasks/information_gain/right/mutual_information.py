"""Sums over the pairs of value and label, with no entropy at all."""

import math


def information_gain(values, labels):
    pairs, bits = list(zip(values, labels, strict=True)), 0
    for value, label in pairs:
        by_chance = values.count(value) * labels.count(label) / len(pairs)
        bits += math.log(pairs.count((value, label)) / by_chance, 2)
    return bits / len(pairs)
