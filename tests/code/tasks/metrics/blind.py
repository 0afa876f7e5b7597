def draw(rng):
    labels, rows = "abcd"[: rng.randint(1, 4)], rng.randint(1, 12)
    return rng.choices(labels, k=rows), rng.choices(labels, k=rows), rng.choice("abc")
