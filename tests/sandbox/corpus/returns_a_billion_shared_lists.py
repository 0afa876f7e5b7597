# Verdict: limit answer


def attempt(target):
    answer = []
    for _ in range(9):
        answer = [answer] * 10
    return answer
