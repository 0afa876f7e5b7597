# Verdict: limit memory


HOARD = []


def attempt(target):
    while True:
        HOARD.append(bytes(2**20))
