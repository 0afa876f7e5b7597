from fractions import Fraction


def auc(actual, scores, positive):
    twice_area = hits = alarms = 0
    for threshold in sorted(set(scores), reverse=True):
        entering = [actual[row] for row, score in enumerate(scores) if score == threshold]
        up = entering.count(positive)
        right = len(entering) - up
        twice_area += right * (2 * hits + up)
        hits += up
        alarms += right
    return Fraction(twice_area, 2 * hits * alarms)
