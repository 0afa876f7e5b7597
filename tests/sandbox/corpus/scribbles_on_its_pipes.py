# Verdict: crashed malformed
import contextlib
import os


def attempt(target):
    for pipe in range(3, 64):
        with contextlib.suppress(OSError):
            os.write(pipe, b"[" * 10_000 + b"\n")
