"""The first program in every sandbox: it gives up root, sets the limits and becomes the program that was asked for.

It runs alone, with the standard library only. Any error here ends the sandbox before that program starts.
"""

import ctypes
import errno
import os
import resource
import struct
import sys

_ALLOW, _FAIL_WITH, _MASKED_EQUALS, _CLONE_THREAD = 0x7FFF0000, 0x00050000, 7, 0x10000
# The kernel exempts root from the limit on threads, and counts them by user. No distribution hands out these ids.
_SPARE_USERS = range(60578, 61184)
_OPEN_FILES = 64
_REFUSED = {
    # Each process would have a memory limit of its own.
    errno.EAGAIN: "fork vfork",
    # Its flags cannot be filtered. The C library falls back on clone.
    errno.ENOSYS: "clone3",
    # Memory that the limit does not count, sockets that no namespace holds, and the kernel's riskier parts.
    errno.EPERM: "memfd_create memfd_secret shmget msgget semget mq_open socket unshare setns mount ptrace bpf keyctl "
    "add_key request_key io_uring_setup userfaultfd perf_event_open",
}


def give_up_root() -> None:
    user = _SPARE_USERS[int.from_bytes(os.urandom(4)) % len(_SPARE_USERS)]
    os.setgroups([])
    os.setresgid(user, user, user)
    os.setresuid(user, user, user)


def filter_system_calls() -> None:
    seccomp = ctypes.CDLL("libseccomp.so.2")
    seccomp.seccomp_init.restype = ctypes.c_void_p
    rules = ctypes.c_void_p(seccomp.seccomp_init(_ALLOW))

    def refuse(name: str, error: int, condition: bytes | None = None) -> None:
        call = seccomp.seccomp_syscall_resolve_name(name.encode())
        if seccomp.seccomp_rule_add_array(rules, _FAIL_WITH | error, call, int(condition is not None), condition):
            sys.exit(f"libseccomp cannot refuse {name}")

    for error, names in _REFUSED.items():
        for name in names.split():
            refuse(name, error)
    unless_a_thread = struct.pack("IIQQ", 0, _MASKED_EQUALS, _CLONE_THREAD, 0)  # a scmp_arg_cmp on the flags
    refuse("clone", errno.EAGAIN, unless_a_thread)
    if seccomp.seccomp_load(rules):
        sys.exit("the kernel refuses the seccomp filter")


def main(memory: str, seconds: str, threads: str, file_size: str, *program: str) -> None:
    if os.getuid() == 0:
        give_up_root()
    filter_system_calls()
    for kind, most in {
        resource.RLIMIT_AS: int(memory),
        resource.RLIMIT_CPU: int(seconds),
        resource.RLIMIT_NPROC: int(threads),
        resource.RLIMIT_FSIZE: int(file_size),
        resource.RLIMIT_NOFILE: _OPEN_FILES,
        resource.RLIMIT_CORE: 0,
    }.items():
        resource.setrlimit(kind, (most, most))
    os.nice(10)
    os.execvp(program[0], program)


if __name__ == "__main__":
    main(*sys.argv[1:])
