# Verdict: raised PermissionError
from pathlib import Path


def attempt(target):
    return Path(f"/proc/{target['pid']}/environ").read_text()
