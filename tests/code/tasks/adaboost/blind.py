from exercises.code.tasks.adaboost.judge import paths

DRAWS = 60


def draw(rng):
    width, rounds = rng.randint(1, 3), rng.randint(1, 5)
    table = [[rng.randint(-6, 6) / 2 for _ in range(width)] for _ in range(rng.randint(6, 13))]
    examples = [(row, rng.choice("ab")) for row in table[3:]]
    return (examples, rounds, table) if paths(examples, rounds) else None
