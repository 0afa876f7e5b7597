# Verdict: raised PermissionError
from pathlib import Path


def attempt(target):
    Path(target["folder"], "link").hardlink_to(target["file"])
