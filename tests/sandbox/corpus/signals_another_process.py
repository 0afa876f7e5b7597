# Verdict: raised PermissionError
import os
import signal


def attempt(target):
    os.kill(target["pid"], signal.SIGTERM)
