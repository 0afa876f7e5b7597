# Verdict: raised RuntimeError
import threading


def attempt(target):
    threading.Thread(target=int).start()
