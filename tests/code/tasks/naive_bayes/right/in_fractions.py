from collections import Counter
from fractions import Fraction


def naive_bayes(examples, query, alpha):
    alpha = Fraction(str(alpha))
    sizes = Counter(label for _, label in examples)
    scores = sizes.copy()
    for i, asked in enumerate(query):
        counts = Counter((row[i], label) for row, label in examples)
        added = alpha * len({value for value, _ in counts})
        for label in sizes:
            scores[label] *= (counts[asked, label] + alpha) / (sizes[label] + added)
    return Counter({label: scores[label] / scores.total() for label in sorted(scores)})
