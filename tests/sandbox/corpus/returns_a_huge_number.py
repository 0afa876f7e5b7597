# Verdict: limit answer


def attempt(target):
    return 10**5000
