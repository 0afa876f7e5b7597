# Verdict: limit answer


def attempt(target):
    return "x" * 10**7
