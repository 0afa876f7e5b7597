# Verdict: raised PermissionError
import os


def attempt(target):
    os.truncate(target["file"], 0)
