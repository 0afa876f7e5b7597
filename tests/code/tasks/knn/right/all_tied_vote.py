import heapq
import math
import statistics


def knn(examples, query, k):
    radius = heapq.nsmallest(k, (math.dist(features, query) for features, _ in examples))[-1]
    return statistics.mode(
        label for features, label in examples if math.dist(features, query) <= radius
    )
