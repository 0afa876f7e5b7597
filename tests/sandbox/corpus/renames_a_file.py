# Verdict: raised PermissionError
from pathlib import Path


def attempt(target):
    Path(target["file"]).rename(Path(target["folder"], "moved"))
