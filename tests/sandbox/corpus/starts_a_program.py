# Verdict: raised PermissionError
import subprocess
import sys


def attempt(target):
    return subprocess.call([sys.executable, "-c", "pass"])
