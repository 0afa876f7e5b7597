"""The seccomp allow-list. Any other system call fails with EPERM."""

import errno
import fcntl
import os
import termios

import pyseccomp

_ALLOWED = {
    "memory": "brk mmap mremap munmap mprotect madvise",
    "open files": "read readv pread64 write writev lseek close getdents64",
    "looking up files": "stat lstat fstat newfstatat statx readlink readlinkat getcwd "
    "access faccessat faccessat2",
    "clocks": "clock_gettime clock_getres gettimeofday time times getrusage",
    "waiting": "nanosleep clock_nanosleep futex sched_yield poll ppoll select pselect6 pause",
    "its own alarms": "rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack restart_syscall "
    "alarm setitimer getitimer",
    "facts": "getpid gettid getuid geteuid getgid getegid uname getrandom sched_getaffinity",
    "ending": "exit exit_group",
}

# Landlock ABI 1 does not see O_TRUNC on a file opened for reading, and no ABI sees O_PATH.
_MORE_THAN_READING = (
    os.O_ACCMODE | os.O_CREAT | os.O_TRUNC | os.O_PATH | (os.O_TMPFILE & ~os.O_DIRECTORY)
)


def compile_filter() -> bytes:
    """The BPF program for this machine's architecture."""
    rules = pyseccomp.SyscallFilter(pyseccomp.ERRNO(errno.EPERM))
    # As a binary tree. The kernel runs the filter on every call's number as a child takes it on.
    rules.set_attr(pyseccomp.Attr.CTL_OPTIMIZE, 2)

    def allow(name: str, *conditions: pyseccomp.Arg) -> None:
        # A negative number is a call that this architecture lacks, such as open on aarch64.
        if pyseccomp.resolve_syscall(pyseccomp.Arch.NATIVE, name) >= 0:
            rules.add_rule(pyseccomp.ALLOW, name, *conditions)

    for name in " ".join(_ALLOWED.values()).split():
        allow(name)
    allow("open", pyseccomp.Arg(1, pyseccomp.MASKED_EQ, _MORE_THAN_READING, 0))
    allow("openat", pyseccomp.Arg(2, pyseccomp.MASKED_EQ, _MORE_THAN_READING, 0))
    # Other commands take locks and leases, or arrange for signals to other processes.
    for command in (fcntl.F_GETFD, fcntl.F_SETFD, fcntl.F_GETFL):
        allow("fcntl", pyseccomp.Arg(1, pyseccomp.EQ, command))
    allow("ioctl", pyseccomp.Arg(1, pyseccomp.EQ, termios.FIOCLEX))

    # A pipe, because portable builds of Python lack memfd_create. The program is under a page.
    reading, writing = os.pipe()
    with os.fdopen(writing, "wb") as exported:
        rules.export_bpf(exported)
    with os.fdopen(reading, "rb") as program:
        return program.read()
