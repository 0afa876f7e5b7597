DRAWS = 60


def draw(rng):
    n = rng.randint(2, 24)
    return n, rng.randint(2, n)
