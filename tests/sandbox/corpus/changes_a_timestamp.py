# Verdict: raised PermissionError
import os


def attempt(target):
    os.utime(target["file"], (0, 0))
