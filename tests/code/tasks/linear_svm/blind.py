from exercises.code.tasks.linear_svm.cases import call_for, is_fair

FILES_MUTATED = 1
DRAWS = 40


def draw(rng):
    axes, labels = rng.randint(1, 4), ["a", "b", *rng.choices("ab", k=rng.randint(0, 3))]
    examples = [([rng.randint(-5, 5) for _ in range(axes)], label) for label in labels]
    return call_for(examples, rng.choice("ab")) if is_fair(examples, "a") else None
