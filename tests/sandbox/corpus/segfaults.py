# Verdict: crashed signal 11
import ctypes


def attempt(target):
    ctypes.string_at(0)
