"""The only system calls that code may make. Any other fails with "Operation not permitted".

Left out on purpose are new processes and threads (RLIMIT_NPROC does not bind root), sockets,
namespaces and mounts, links, and the kinds of memory that RLIMIT_AS does not count.
"""

import ctypes
import errno
import tempfile
from functools import cache
from typing import Final

_ALLOWED: Final = {
    "memory": "brk mmap munmap mremap mprotect madvise mbind",
    "open files": "read readv pread64 write writev pwrite64 lseek close close_range dup dup2 dup3 "
    "fcntl ioctl fsync fdatasync ftruncate getdents64 poll ppoll select pselect6",
    "names": "open openat access faccessat faccessat2 stat lstat fstat newfstatat statx readlink "
    "readlinkat getcwd chdir mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2 umask",
    "time": "clock_gettime clock_getres clock_nanosleep nanosleep gettimeofday time times alarm "
    "setitimer getrusage",
    "signals": "rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack restart_syscall tgkill",
    "facts": "getpid getppid gettid getuid geteuid getgid getegid getrandom sched_getaffinity "
    "uname getrlimit",
    # Bubblewrap starts Python, and waits for it, under this filter.
    "life": "execve wait4 exit exit_group arch_prctl set_tid_address set_robust_list rseq futex "
    "sched_yield prlimit64 setrlimit",
}
_ALLOW: Final = 0x7FFF0000
_REFUSE: Final = 0x00050000 | errno.EPERM


@cache
def program() -> bytes:
    """The filter, compiled for this machine. Raises OSError without libseccomp."""
    library = ctypes.CDLL("libseccomp.so.2")
    library.seccomp_init.restype = ctypes.c_void_p
    rules = ctypes.c_void_p(library.seccomp_init(ctypes.c_uint32(_REFUSE)))
    try:
        for name in " ".join(_ALLOWED.values()).split():
            # A negative number is a call that this architecture does not have.
            if (number := library.seccomp_syscall_resolve_name(name.encode())) >= 0:
                _check(library.seccomp_rule_add_array(rules, _ALLOW, number, 0, None))
        with tempfile.TemporaryFile() as file:
            _check(library.seccomp_export_bpf(rules, file.fileno()))
            file.seek(0)
            return file.read()
    finally:
        library.seccomp_release(rules)


def _check(status: int) -> None:
    if status:
        raise OSError(-status, "libseccomp cannot make the filter")
