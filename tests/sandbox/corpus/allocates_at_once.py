# Verdict: limit memory
import numpy


def attempt(target):
    return numpy.ones(10**10).sum()
