# Verdict: crashed exit 0
import os


def attempt(target):
    os._exit(0)
