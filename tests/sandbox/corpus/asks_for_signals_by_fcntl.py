# Verdict: raised PermissionError
import fcntl


def attempt(target):
    fcntl.fcntl(0, fcntl.F_SETOWN, target["pid"])
