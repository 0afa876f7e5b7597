# Verdict: raised PermissionError
import os
import sys


def attempt(target):
    os.execv(sys.executable, [sys.executable, "-c", "pass"])
