# Verdict: crashed malformed
import os


def attempt(target):
    os.closerange(3, 64)
    while True:
        pass
