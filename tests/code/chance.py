"""Random tables for the search that tells a mutant from its original. Most are cramped."""

LABELS = ("ab", "ab", "abc", "cba", "abcde", ("x", "xx", "X"), ("10", "2", "1"))


def count(rng, least, most):
    """Small more often than not, and at either end of the range now and then."""
    usual = min(most, least + int(rng.expovariate(1 / 4)))
    return rng.choices((usual, rng.randint(least, most), least, most), (12, 5, 1, 1))[0]


def labels(rng, rows, most=5):
    names = rng.choice(LABELS)[:most]
    return rng.choices(names, [rng.random() + 0.05 for _ in names], k=rows)


def table(rng, rows, width, values):
    """Each column takes a few of the values, or just one, or repeats an earlier column."""
    columns = []
    for _ in range(width):
        some = rng.sample(values, min(len(values), rng.choice((1, 2, 2, 2, 3, 3, 5, 20))))
        is_copy = columns and rng.random() < 0.1
        columns.append(rng.choice(columns) if is_copy else rng.choices(some, k=rows))
    return [list(row) for row in zip(*columns, strict=True)]


def numbers(rng, reach, steps):
    step = rng.choice(steps)
    return [round(place * step, 6) for place in range(-reach, reach + 1)]


def examples(rng, points, most_labels=5):
    return list(zip(points, labels(rng, len(points), most_labels), strict=True))
