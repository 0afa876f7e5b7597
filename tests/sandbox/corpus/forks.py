# Verdict: raised PermissionError
import os


def attempt(target):
    if os.fork() == 0:
        os._exit(0)
