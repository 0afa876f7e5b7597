from exercises.code.tasks.greedy_trees import is_fair

DRAWS = 100
FILES_MUTATED = 2


def draw(rng):
    width, step = rng.randint(1, 3), rng.choice((1, 0.25, 0.01))
    points = [[rng.randint(-3, 3) * step for _ in range(width)] for _ in range(rng.randint(3, 12))]
    call = [(point, rng.choice("abc")) for point in points[2:]], points[:4], rng.randint(1, 4)
    return call if is_fair(*call) else None
