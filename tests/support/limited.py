"""The command line on machines that lack something."""

import sys

_WINDOWS = """
import os, signal, sys, types
sys.modules.update(dict.fromkeys("fcntl grp pwd pyseccomp resource termios".split()))
for name in "fork geteuid getuid killpg register_at_fork sched_getaffinity".split():
    delattr(os, name)
for name in "SIGALRM SIGHUP SIGKILL SIGSYS SIGXCPU".split():
    delattr(signal, name)
from tiebreak.cli import lazy, main
lazy.sys = types.SimpleNamespace(platform="win32")  # The standard library must not believe it.
main()
"""
_OLD_KERNEL = """
import errno, pyseccomp
old_kernel = pyseccomp.SyscallFilter(pyseccomp.ALLOW)
old_kernel.add_rule(pyseccomp.ERRNO(errno.ENOSYS), "landlock_create_ruleset")
old_kernel.load()
from tiebreak.cli import main
main()
"""

AS_ON_WINDOWS = (sys.executable, "-c", _WINDOWS)
WITHOUT_LANDLOCK = (sys.executable, "-c", _OLD_KERNEL)
