# Verdict: raised PermissionError
import resource


def attempt(target):
    resource.prlimit(target["pid"], resource.RLIMIT_NOFILE, (0, 0))
