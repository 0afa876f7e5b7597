# Verdict: raised NoInput


def attempt(target):
    return input("k? ")
