"""An unpruned tree by Gini impurity, with a yes-or-no question at each node."""

from collections import Counter
from itertools import pairwise


def impurity(counts):
    size = sum(counts.values())
    return size - sum(count * count for count in counts.values()) / size


def questions(rows, column):
    """Each question's value, with the classes of the rows that say yes."""
    if isinstance(rows[0][0][column], str):
        for value in sorted({x[column] for x, _ in rows}):
            yield value, Counter(y for x, y in rows if x[column] == value)
        return
    ordered, below = sorted((x[column], y) for x, y in rows), Counter()
    for (value, label), (following, _) in pairwise(ordered):
        below[label] += 1
        if value < following:
            yield (value + following) / 2, below


def says_yes(features, column, value):
    return features[column] == value if isinstance(value, str) else features[column] <= value


def grow(rows):
    counts = Counter(label for _, label in rows)
    splits = [
        (impurity(yes) + impurity(counts - yes), column, value)
        for column in range(len(rows[0][0]) if len(counts) > 1 else 0)
        for value, yes in questions(rows, column)
        if yes != counts
    ]
    if not splits:
        return lambda query: counts.most_common(1)[0][0]
    _, *question = min(splits)
    yes = grow([row for row in rows if says_yes(row[0], *question)])
    no = grow([row for row in rows if not says_yes(row[0], *question)])
    return lambda query: (yes if says_yes(query, *question) else no)(query)


def classify(examples, queries):
    return tuple(map(grow(examples), queries))
