from tests.code import chance


def draw(rng):
    rows = chance.count(rng, 2, 40)
    actual, values = chance.labels(rng, rows), chance.numbers(rng, 9, (1, 0.1, 0.001, 1000))
    scores = [score for [score] in chance.table(rng, rows, 1, values)]
    return (actual, scores, rng.choice(actual)) if len(set(actual)) > 1 else None
