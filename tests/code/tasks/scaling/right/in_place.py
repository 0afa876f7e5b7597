def min_max_scale(train, rows):
    for place in range(len(train[0])):
        ordered = sorted(row[place] for row in train)
        low, high = ordered[0], ordered[-1]
        for row in rows:
            row[place] = (row[place] - low) / (high - low) if high > low else 0
    return tuple(map(tuple, rows))
