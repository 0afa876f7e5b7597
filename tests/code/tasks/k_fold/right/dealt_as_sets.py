def k_fold(n, k):
    hands = [range(first, n, k) for first in reversed(range(k))]
    return tuple([set(range(n)) - set(hand), hand] for hand in hands)
