FILES_MUTATED = 1
DRAWS = 30


def draw(rng):
    axes, labels = rng.randint(1, 4), ["a", "b", *rng.choices("ab", k=rng.randint(0, 10))]
    points = [[rng.randint(-6, 6) / 2 for _ in range(axes)] for _ in range(len(labels) + 3)]
    examples = list(zip(points[3:], labels, strict=True))
    return examples, points[:3], rng.choice("ab"), rng.choice((0.1, 0.5, 1, 4))
