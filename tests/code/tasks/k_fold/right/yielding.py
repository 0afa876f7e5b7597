def k_fold(n, k):
    for fold in range(k):
        yield [row for row in range(n) if row % k != fold], range(fold, n, k)
