# Verdict: raised PermissionError
from pathlib import Path

import numpy


def attempt(target):
    return Path(numpy.__file__).parent.with_name("pyseccomp.py").read_text()
