import math


def gaussian_bayes(examples, query):
    groups, logs = {}, {}
    for row, label in examples:
        groups.setdefault(label, []).append(row)
    for label, rows in groups.items():
        logs[label] = math.log(len(rows))
        for x, column in zip(query, zip(*rows, strict=True), strict=True):
            mean, deviation = math.fsum(column) / len(rows), 1e-5
            if len(set(column)) != 1:
                deviation = math.hypot(*(each - mean for each in column)) / (len(rows) - 1) ** 0.5
            logs[label] -= ((x - mean) / deviation) ** 2 / 2 + math.log(deviation)
    scores = {label: math.exp(logs[label] - max(logs.values())) for label in logs}
    return {label: scores[label] / sum(scores.values()) for label in scores}
