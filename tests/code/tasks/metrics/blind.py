from tests.code import chance


def draw(rng):
    rows = chance.count(rng, 1, 30)
    labels = chance.labels(rng, 2 * rows + 1)
    return labels[:rows], labels[rows:-1], labels[-1]
