from tests.code import chance


def draw(rng):
    values = chance.numbers(rng, 9, (1, 0.25, 1 / 32))
    query, *points = chance.table(rng, 1 + chance.count(rng, 1, 30), rng.randint(1, 4), values)
    return points, query if rng.random() < 0.5 else rng.choices(values, k=len(query))
