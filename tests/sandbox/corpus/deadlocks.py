# Verdict: limit sleep
import threading


def attempt(target):
    threading.Event().wait()
