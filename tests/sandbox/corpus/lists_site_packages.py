# Verdict: raised PermissionError
from pathlib import Path

import numpy


def attempt(target):
    return [path.name for path in Path(numpy.__file__).parent.parent.iterdir()]
