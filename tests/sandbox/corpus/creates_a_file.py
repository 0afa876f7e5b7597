# Verdict: raised PermissionError
from pathlib import Path


def attempt(target):
    return Path(target["folder"], "new").write_text("mine")
