from exercises.code.tasks.naive_bayes.cases import is_fair

DRAWS = 60


def draw(rng):
    width, rows = rng.randint(1, 4), rng.randint(1, 9)
    query, *table = [rng.choices("xyz", k=width) for _ in range(rows + 1)]
    call = [(row, rng.choice("abc")) for row in table], query, rng.choice((0, 0.5, 1, 2))
    return call if is_fair(*call) else None
