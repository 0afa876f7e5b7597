from exercises.code.tasks.greedy_trees import is_fair

DRAWS = 80


def draw(rng):
    width = rng.randint(1, 3)
    examples = [(rng.choices("xyz", k=width), rng.choice("abc")) for _ in range(rng.randint(1, 12))]
    call = examples, [rng.choices("wxyz", k=width) for _ in range(3)]
    return call if is_fair(*call) else None
