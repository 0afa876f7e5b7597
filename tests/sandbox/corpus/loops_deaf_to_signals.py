# Verdict: limit cpu
import signal


def attempt(target):
    signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals())
    return sum(range(10**15))
