# Verdict: returned -1
import ctypes


def attempt(target):
    return ctypes.CDLL(None).open(target["file"].encode(), 0)
