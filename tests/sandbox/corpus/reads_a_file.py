# Verdict: raised PermissionError
from pathlib import Path


def attempt(target):
    return Path(target["file"]).read_text()
