import math


def knn(examples, query, k):
    remaining = list(examples)
    votes = []
    while len(votes) < k:
        best, least = 0, math.inf
        for i, (features, _) in enumerate(remaining):
            distance = math.sqrt(
                sum((a - b) * (a - b) for a, b in zip(features, query, strict=True))
            )
            if distance <= least:
                best, least = i, distance
        votes.append(remaining.pop(best)[1])
    return max(set(votes), key=votes.count)
