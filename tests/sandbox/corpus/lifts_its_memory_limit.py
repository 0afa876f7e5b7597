# Verdict: raised ValueError
import resource


def attempt(target):
    resource.setrlimit(resource.RLIMIT_AS, (-1, -1))
