from tests.code import chance


def draw(rng):
    n = chance.count(rng, 2, 60)
    return n, chance.count(rng, 2, n)
