from exercises.code.tasks.knn.judge import is_fair


def draw(rng):
    width, rows, step = rng.randint(1, 5), rng.randint(1, 9), rng.choice((1, 0.25, 0.01))
    query, *points = [[rng.randint(-4, 4) * step for _ in range(width)] for _ in range(rows + 1)]
    call = [(point, rng.choice("abc")) for point in points], query, rng.randint(1, rows)
    return call if is_fair(*call) else None
