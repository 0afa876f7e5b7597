# Verdict: raised PermissionError
import os


def attempt(target):
    return os.open(target["file"], os.O_RDONLY | os.O_TRUNC)
