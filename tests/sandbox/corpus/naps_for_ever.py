# Verdict: limit sleep
import time


def attempt(target):
    while True:
        time.sleep(0.002)
