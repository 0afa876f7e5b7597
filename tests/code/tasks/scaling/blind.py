from exercises.code.tasks.scaling.cases import is_fair


def draw(rng):
    width, step = rng.randint(1, 4), rng.choice((1, 0.25, 0.01, 1000))
    call = tuple(
        [[rng.randint(-5, 5) * step for _ in range(width)] for _ in range(rng.randint(1, 5))]
        for _ in range(2)
    )
    return call if is_fair(*call) else None
