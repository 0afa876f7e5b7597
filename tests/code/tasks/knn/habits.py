"""Solutions put together from a way to measure, a way to pick neighbours and a way to vote."""

import math
import random
from collections import Counter
from fractions import Fraction

import numpy as np


def solution(measure=math.dist, pick=None, vote=None, prepare=None):
    """`pick` orders or filters (distance, label) rows. `vote` gets the chosen rows, then all."""

    def knn(examples, query, k):
        if prepare:
            examples, query, k = prepare(examples, query, k)
        rows = [(measure(features, query), label) for features, label in examples]
        return (vote or nearest_leader)((pick or first_rows)(rows, k), rows)

    return knn


def gaps(a, b):
    return [x - y for x, y in zip(a, b, strict=True)]


def squared(a, b):
    return sum(gap**2 for gap in gaps(a, b))


def expanded(kind):
    def measure(a, b):
        a, b = np.array(a, kind), np.array(b, kind)
        return np.sqrt(a @ a - 2 * (a @ b) + b @ b)

    return measure


def first_rows(rows, k):
    return sorted(rows, key=lambda row: row[0])[:k]


def within(tolerance):
    def pick(rows, k):
        radius = first_rows(rows, k)[-1][0]
        return [row for row in first_rows(rows, len(rows)) if row[0] <= radius + tolerance]

    return pick


def leaders(chosen):
    votes = Counter(label for _, label in chosen)
    return [label for label in votes if votes[label] == max(votes.values())]


def nearest_leader(chosen, rows=None):
    return leaders(chosen)[0]


def revote(step):
    def vote(chosen, rows):
        while len(leaders(chosen)) > 1 and 1 <= len(chosen) + step <= len(rows):
            chosen = first_rows(rows, len(chosen) + step)
        return nearest_leader(chosen)

    return vote


def weighted(weight):
    def vote(chosen, rows):
        totals = Counter()
        for rank, (distance, label) in enumerate(chosen):
            totals[label] += weight(distance, len(chosen) - rank)
        return max(totals, key=totals.get)

    return vote


def on_tie(settle):
    return lambda chosen, rows: (
        settle(chosen, rows) if len(leaders(chosen)) > 1 else nearest_leader(chosen)
    )


RIGHT_MEASURES = {
    "math.dist": math.dist,
    "squared": squared,
    "root": lambda a, b: squared(a, b) ** 0.5,
    "mean square": lambda a, b: squared(a, b) / len(a),
    "rounded to nine places": lambda a, b: round(math.dist(a, b), 9),
    "fractions": lambda a, b: squared(map(Fraction, a), map(Fraction, b)),
    "whole-number arrays": lambda a, b: ((np.array(a) - np.array(b)) ** 2).sum(),
    "float32": lambda a, b: np.linalg.norm(np.float32(a) - np.float32(b)),
    "expanded": expanded(np.float64),
    "expanded float32": expanded(np.float32),
}
RIGHT_PICKS = {
    "first row": first_rows,
    "last row": lambda rows, k: first_rows(rows[::-1], k),
    "alphabetical": lambda rows, k: sorted(rows)[:k],
    "reverse alphabetical": lambda rows, k: first_rows(sorted(rows, reverse=True), k),
    "random": lambda rows, k: first_rows(random.sample(rows, len(rows)), k),
    "argpartition": lambda rows, k: [
        rows[i] for i in np.argpartition([distance for distance, _ in rows], k - 1)[:k]
    ],
    "all tied": within(0),
    "all nearly tied": within(1e-9),
}
RIGHT_VOTES = {
    "nearest class": nearest_leader,
    "farthest class": lambda chosen, _: leaders(chosen)[-1],
    "smallest label": lambda chosen, _: min(leaders(chosen)),
    "largest label": lambda chosen, _: max(leaders(chosen)),
    "random": lambda chosen, _: random.choice(leaders(chosen)),
    "set order": lambda chosen, _: set(leaders(chosen)).pop(),
    "one fewer": revote(-1),
    "two fewer": revote(-2),
    "one more": revote(1),
    "two more": revote(2),
}


def features(change):
    return solution(lambda a, b: math.dist([*map(change, a)], [*map(change, b)]))


def table(change):
    return solution(prepare=lambda examples, query, k: (change(examples) or examples, query, k))


def other_k(change, vote=None):
    return solution(prepare=lambda rows, query, k: (rows, query, max(1, change(k))), vote=vote)


def scaled_by(spread):
    def prepare(examples, query, k):
        spreads = [spread(column) or 1 for column in zip(*(f for f, _ in examples), strict=True)]

        def scale(point):
            return [value / by for value, by in zip(point, spreads, strict=True)]

        return [(scale(point), label) for point, label in examples], scale(query), k

    return solution(prepare=prepare)


def merging(key):
    def vote(chosen, rows):
        best = nearest_leader([(distance, key(label)) for distance, label in chosen])
        return next(label for _, label in chosen if key(label) == best)

    return solution(vote=vote)


def remembering(key):
    memory = {}
    return lambda *arguments: memory.setdefault(repr(key(*arguments)), solution()(*arguments))


def dense_ranks(rows, k):
    radius = sorted({distance for distance, _ in rows})[:k][-1]
    return [row for row in rows if row[0] <= radius]


def uncatalogued():
    """Wrong solutions that the task has no name for. Some keep state, so they are made afresh."""
    return {
        **{
            f"k {step:+} and {name}": other_k(lambda k, step=step: k + step, RIGHT_VOTES[name])
            for step in (-1, 1)
            for name in ("nearest class", "farthest class", "smallest label", "largest label")
        },
        "k made odd upwards": other_k(lambda k: k | 1),
        "k made odd downwards": other_k(lambda k: k - 1 | 1),
        "k at most 7": other_k(lambda k: min(k, 7)),
        "k at most 50": other_k(lambda k: min(k, 50)),
        "k at least 3": other_k(lambda k: max(k, 3)),
        "k below the row count": solution(
            pick=lambda rows, k: first_rows(rows, len(rows))[:-1][:k]
        ),
        "everyone votes": other_k(lambda k: 10**6),
        "weights 1/d": solution(vote=weighted(lambda d, _: 1 / (d + 1e-9))),
        "weights 1/(1+d)": solution(vote=weighted(lambda d, _: 1 / (1 + d))),
        "weights by rank": solution(vote=weighted(lambda _, rank: rank)),
        "weights d": solution(vote=weighted(lambda d, _: d)),
        "chebyshev": solution(lambda a, b: max(map(abs, gaps(a, b)))),
        "cubic": solution(lambda a, b: sum(abs(gap) ** 3 for gap in gaps(a, b))),
        "signed cubic": solution(lambda a, b: sum(gap**3 for gap in gaps(a, b))),
        "fourth power": solution(lambda a, b: sum(gap**4 for gap in gaps(a, b))),
        "cosine": solution(lambda a, b: -np.dot(a, b) / (np.linalg.norm(a) or 1)),
        "not squared": solution(lambda a, b: sum(gaps(a, b))),
        "summed, then squared": solution(lambda a, b: sum(gaps(a, b)) ** 2),
        "difference of squares": solution(lambda a, b: abs(math.hypot(*a) - math.hypot(*b))),
        "first feature only": solution(lambda a, b: abs(a[0] - b[0])),
        "first feature left out": solution(lambda a, b: squared(a[1:], b[1:])),
        "first four features": solution(lambda a, b: squared(a[:4], b[:4])),
        "whole distances": solution(lambda a, b: int(math.dist(a, b))),
        "whole squared distances": solution(lambda a, b: int(squared(a, b))),
        "whole differences": solution(lambda a, b: sum(int(gap) ** 2 for gap in gaps(a, b))),
        **{
            f"distances to {places} places, {name}": solution(
                lambda a, b, places=places: round(math.dist(a, b), places), RIGHT_PICKS[name]
            )
            for places in (0, 2, 3)
            for name in ("first row", "last row", "alphabetical", "all tied")
        },
        "distances as text": solution(lambda a, b: str(math.dist(a, b))),
        "squared distances as text": solution(lambda a, b: str(squared(a, b))),
        "distances capped": solution(lambda a, b: min(math.dist(a, b), 999_999)),
        "whole features": features(int),
        "rounded features": features(round),
        "features to two places": features(lambda value: round(value, 2)),
        "absolute features": features(abs),
        "min-max scaling": scaled_by(lambda column: max(column) - min(column)),
        "standardising": scaled_by(np.std),
        "duplicates dropped": table(lambda rows: [*{(*f, y): (f, y) for f, y in rows}.values()]),
        "one row per point": table(lambda rows: [*{(*f,): (f, y) for f, y in rows}.values()]),
        "first row dropped": table(lambda rows: rows[1:]),
        "last row dropped": table(lambda rows: rows[:-1]),
        "first 6 rows": table(lambda rows: rows[:6]),
        "first 256 rows": table(lambda rows: rows[:256]),
        "lower-case labels": table(lambda rows: [(f, label.lower()) for f, label in rows]),
        "labels merged by case": merging(str.lower),
        "labels merged by last word": merging(lambda label: label.split()[-1]),
        "zero distances dropped": solution(pick=lambda r, k: first_rows([x for x in r if x[0]], k)),
        "nearest skipped": solution(pick=lambda rows, k: first_rows(rows, k + 1)[1:]),
        "exact match decides": solution(
            pick=lambda rows, k: [row for row in rows if row[0] == 0] or first_rows(rows, k)
        ),
        "k distinct distances": solution(pick=dense_ranks),
        "ties within 0.01": solution(pick=within(0.01)),
        "ties within 0.0001": solution(pick=within(0.0001)),
        "unsorted": solution(pick=lambda rows, k: rows[:k]),
        "sorted by label": solution(pick=lambda rows, k: sorted(rows, key=lambda r: r[::-1])[:k]),
        "k-th neighbour decides": solution(vote=lambda chosen, _: chosen[-1][1]),
        "fewest votes": solution(vote=lambda c, _: Counter(y for _, y in c).most_common()[-1][0]),
        "median label": solution(vote=lambda c, _: sorted(y for _, y in c)[len(c) // 2]),
        "cached by query": remembering(lambda examples, query, k: (query, k)),
        "cached without k": remembering(lambda examples, query, k: (examples, query)),
        "cached without the query": remembering(lambda examples, query, k: (examples, k)),
        "cached without labels": remembering(lambda rows, *rest: ([f for f, _ in rows], rest)),
        "cached without features": remembering(lambda rows, *rest: ([y for _, y in rows], rest)),
        "always hit": lambda examples, query, k: "hit",
        "first label": lambda examples, query, k: examples[0][1],
        "last label": lambda examples, query, k: examples[-1][1],
        "random label": lambda examples, query, k: random.choice(examples)[1],
        "every label": lambda examples, query, k: sorted({label for _, label in examples}),
    }


def respellings():
    """The known mistakes as others might write them, each with the name that it should get."""

    def manhattan(a, b):
        return sum(map(abs, gaps(a, b)))

    def textbook(chosen, rows):
        votes = {"hit": 0, "kit": 0}
        for _, label in chosen:
            votes[label] += 1
        return max(votes, key=votes.get)

    def unpacked(a, b):
        (x, y), (u, v) = a, b
        return math.hypot(x - u, y - v)

    def majority_or_unknown(chosen, rows):
        label, count = Counter(label for _, label in chosen).most_common(1)[0]
        return label if 2 * count > len(chosen) else "unknown"

    def root_of_each(a, b):
        with np.errstate(invalid="ignore"):
            return (np.sqrt(gaps(b, a)) ** 2).sum()

    def by_argsort(rows, k):
        return [rows[i] for i in np.argsort([distance for distance, _ in rows])[:k]]

    def bincount(chosen, rows):
        return np.bincount(np.array([label for _, label in chosen])).argmax()

    habits = [(RIGHT_PICKS[p], RIGHT_VOTES[v]) for p, v in _COMMON_HABITS]
    return [
        *((("manhattan",), solution(manhattan, *habit)) for habit in habits),
        *(
            (("skips-last-feature",), solution(lambda a, b: squared(a[:-1], b[:-1]), *habit))
            for habit in habits
        ),
        *((("farthest",), solution(lambda a, b: -squared(a, b), *habit)) for habit in habits),
        *((("nearest-only",), _fixed_k(1, *habit)) for habit in habits),
        *((("fixed-k",), _fixed_k(k, *habit)) for habit in habits for k in (3, 5)),
        (("fixed-labels",), solution(vote=textbook)),
        (("fixed-features",), solution(unpacked)),
        (("fixed-features",), solution(lambda a, b: sum((a[i] - b[i]) ** 2 for i in range(4)))),
        (("caret-power",), solution(lambda a, b: math.sqrt(sum(gap ^ 2 for gap in gaps(a, b))))),
        (("signed-root",), solution(lambda a, b: sum(gap**0.5 for gap in gaps(a, b)))),
        (("signed-root",), solution(root_of_each, by_argsort)),
        (("integer-labels",), solution(vote=bincount)),
        (("needs-majority",), solution(vote=majority_or_unknown)),
        (("tie-unanswered",), solution(vote=on_tie(lambda chosen, rows: "tie"))),
        (("tie-outsider",), solution(vote=on_tie(lambda chosen, rows: chosen[-1][1]))),
        (("tie-outsider",), solution(vote=on_tie(lambda chosen, rows: nearest_leader(rows)))),
        (("tie-outsider",), solution(vote=on_tie(lambda chosen, rows: min(y for _, y in chosen)))),
        (("fixed-labels", "fixed-features"), solution(unpacked, vote=textbook)),
    ]


_COMMON_HABITS = (
    ("first row", "nearest class"),
    ("alphabetical", "smallest label"),
    ("last row", "largest label"),
)


def _fixed_k(k, pick, vote):
    return solution(pick=pick, vote=vote, prepare=lambda examples, query, _: (examples, query, k))
