"""Counts the right rows in plain loops, and takes the last of tied attributes."""


def best_attribute(examples):
    best, most = None, 0
    for column in range(len(examples[0][0])):
        right = 0
        for value in {x[column] for x, _ in examples}:
            labels = [y for x, y in examples if x[column] == value]
            right += max(map(labels.count, labels))
        if right >= most:
            best, most = column, right
    return best
