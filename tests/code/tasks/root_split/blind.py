def draw(rng):
    width, rows = rng.randint(1, 4), rng.randint(1, 12)
    return ([(rng.choices("xyz", k=width), rng.choice("abc")) for _ in range(rows)],)
