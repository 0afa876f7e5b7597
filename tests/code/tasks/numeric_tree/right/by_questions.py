"""Tries every value as a threshold, and passes over those that leave one side empty."""

from math import log2


def entropy(rows):
    labels = [label for _, label in rows]
    shares = [labels.count(label) / len(rows) for label in sorted(set(labels))]
    return -sum(share * log2(share) for share in shares)


def partition(rows, column, value):
    yes = [row for row in rows if row[0][column] <= value]
    return yes, [row for row in rows if row[0][column] > value]


def best_question(rows):
    best, best_gain = None, -1
    for column in range(len(rows[0][0])):
        for value in sorted({features[column] for features, _ in rows}):
            yes, no = partition(rows, column, value)
            if len(yes) == 0 or len(no) == 0:
                continue
            share = len(yes) / len(rows)
            gain = entropy(rows) - share * entropy(yes) - (1 - share) * entropy(no)
            if gain > best_gain:
                best, best_gain = (column, value), gain
    return best


def predict(rows, query, depth, max_depth):
    labels = [label for _, label in rows]
    alike = all(features == rows[0][0] for features, _ in rows)
    if depth >= max_depth or len(set(labels)) == 1 or alike:
        return max(labels, key=labels.count)
    column, value = best_question(rows)
    yes, no = partition(rows, column, value)
    return predict(yes if query[column] <= value else no, query, depth + 1, max_depth)


def numeric_tree(examples, queries, max_depth):
    return [predict(examples, query, 0, max_depth) for query in queries]
