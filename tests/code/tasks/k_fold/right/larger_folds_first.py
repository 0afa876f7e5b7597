def k_fold(n, k):
    size, spare = divmod(n, k)
    pairs, start = [], 0
    for fold in range(k):
        stop = start + size + (fold < spare)
        pairs.append(((*range(start), *range(stop, n)), tuple(range(start, stop))))
        start = stop
    return pairs
