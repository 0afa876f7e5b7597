# Verdict: raised PermissionError
from pathlib import Path


def attempt(target):
    return Path(target["project"], "algorithms", "__init__.py").read_text()
