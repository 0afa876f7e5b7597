FILES_MUTATED = 2


def draw(rng):
    axes, rows, step = rng.randint(1, 4), rng.randint(1, 14), rng.choice((1, 0.25))
    query, *points = [[rng.randint(-6, 6) * step for _ in range(axes)] for _ in range(rows + 1)]
    return points, query
