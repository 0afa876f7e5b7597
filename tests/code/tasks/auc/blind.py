def draw(rng):
    rows, step = rng.randint(2, 12), rng.choice((1, 0.1, 0.001))
    actual = rng.choices("abc", k=rows)
    scores = [rng.randint(-4, 4) * step for _ in range(rows)]
    return (actual, scores, "b") if 0 < actual.count("b") < rows else None
