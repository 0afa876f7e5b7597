# Verdict: limit sleep
import time


def attempt(target):
    time.sleep(1000)
