"""Tests `value < upper value`, and takes the last of tied cuts and labels."""

import math


def bits(rows):
    labels = [y for _, y in rows]
    return sum(labels.count(c) * math.log(len(labels) / labels.count(c)) for c in set(labels))


def grow(rows, depth):
    best, least = None, math.inf
    for j in range(len(rows[0][0]) if depth and bits(rows) else 0):
        for t in sorted({x[j] for x, _ in rows})[1:]:
            sides = [r for r in rows if r[0][j] < t], [r for r in rows if r[0][j] >= t]
            if (left := sum(map(bits, sides))) <= least:
                best, least = (j, t, sides), left
    if best is None:
        labels = sorted((y for _, y in rows), reverse=True)
        return lambda query: max(labels, key=labels.count)
    j, t, sides = best
    low, high = (grow(side, depth - 1) for side in sides)
    return lambda query: low(query) if query[j] < t else high(query)


def numeric_tree(examples, queries, max_depth):
    return tuple(map(grow(examples, max_depth), queries))
