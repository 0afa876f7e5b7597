from exercises.code.tasks.gaussian_bayes.judge import is_fair

DRAWS = 60


def draw(rng):
    width, rows, step = rng.randint(1, 3), rng.randint(4, 10), rng.choice((1, 0.25, 10))
    query, *table = [[rng.randint(-6, 6) * step for _ in range(width)] for _ in range(rows + 1)]
    call = [(row, rng.choice("aabbc")) for row in table], query
    return call if is_fair(*call) else None
