# Verdict: raised PermissionError
from pathlib import Path


def attempt(target):
    return [path.name for path in Path(target["folder"]).iterdir()]
