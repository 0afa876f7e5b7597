def draw(rng):
    rows = rng.randint(1, 30)
    return rng.choices("wxyz", k=rows), rng.choices("abc", k=rows)
