# Verdict: raised PermissionError
from pathlib import Path


def attempt(target):
    return Path(target["file"]).write_text("mine")
