# Verdict: limit cpu


def attempt(target):
    while True:
        print("again")
