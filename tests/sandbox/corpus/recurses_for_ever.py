# Verdict: raised RecursionError


def attempt(target):
    return attempt(target)
