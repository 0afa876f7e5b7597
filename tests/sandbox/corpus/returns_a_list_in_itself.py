# Verdict: limit answer


def attempt(target):
    answer = []
    answer.append(answer)
    return answer
