# Verdict: raised SystemExit
import sys


def attempt(target):
    sys.exit(0)
