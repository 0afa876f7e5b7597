def knn(data, point, k):
    distances = []
    for features, label in data:
        total = 0
        for i in range(len(point)):
            total += (features[i] - point[i]) ** 2
        distances.append((total**0.5, label))
    distances.sort()
    counts = {}
    for i in range(k):
        label = distances[i][1]
        counts[label] = counts.get(label, 0) + 1
    best = None
    for label in counts:
        if best is None or counts[label] > counts[best]:
            best = label
    return best
