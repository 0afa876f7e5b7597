from tests.code import chance


def draw(rng):
    table = chance.table(rng, chance.count(rng, 1, 30), rng.randint(1, 5), ["x", "y", "xy", "a"])
    return (chance.examples(rng, table),)
