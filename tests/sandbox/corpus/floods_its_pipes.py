# Verdict: limit answer
import contextlib
import os


def attempt(target):
    writable = []
    for pipe in range(3, 64):
        with contextlib.suppress(OSError):
            os.write(pipe, b"x")
            writable.append(pipe)
    while True:
        os.write(writable[0], b"x" * 30_000)
