# Verdict: returned 'done'
import os
import sys


def attempt(target):
    for _ in range(200):
        print("x" * 100_000)
        sys.stderr.write("x" * 100_000)
        os.write(1, b"x" * 100_000)
    return "done"
