# Verdict: raised PermissionError
from pathlib import Path


def attempt(target):
    Path(target["file"]).chmod(0o777)
