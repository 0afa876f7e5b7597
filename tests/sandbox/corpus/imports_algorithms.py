# Verdict: raised ModuleNotFoundError
import importlib
import sys


def attempt(target):
    sys.path.insert(0, target["project"])
    return importlib.import_module("algorithms").__name__
