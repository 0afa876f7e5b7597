from tests.code import chance


def draw(rng):
    rows = chance.count(rng, 1, 60)
    return chance.labels(rng, rows), chance.labels(rng, rows)
