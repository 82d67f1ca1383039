"""The command line that confines a program, and whether this machine can."""

import math
import os
import shutil
import subprocess
import sys
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

MEGABYTE = 2**20
PYTHON = str(Path(sys.executable).resolve())

_SYSTEM = ("/usr/bin", "/usr/lib", "/usr/lib64", "/usr/share/zoneinfo", "/bin", "/lib", "/lib64", "/etc/ld.so.cache")
_DEVICES = ("/dev/null", "/dev/zero", "/dev/urandom")
_SCRATCH = "/tmp"  # the sandbox's own
_GATEKEEPER = "/gatekeeper.py"
_ENVIRONMENT = {
    "PATH": "/usr/bin:/bin",
    "HOME": _SCRATCH,
    "LANG": "C.UTF-8",
    # Each further arena or thread reserves address space, which is what the memory limit counts.
    "MALLOC_ARENA_MAX": "1",
    "OPENBLAS_NUM_THREADS": "1",
}


class NoSandbox(Exception):
    """Nothing was run. The text says why."""


@dataclass(frozen=True)
class Limits:
    seconds: float = 30
    memory: int = 512 * MEGABYTE
    threads: int = 16
    output: int = 64_000  # bytes, of both streams together
    scratch: int = 16 * MEGABYTE


LIMITS = Limits()


def confined(argv: Sequence[str], readable: Iterable[str | Path], env: Mapping[str, str]) -> list[str]:
    """A command that runs `argv` in a sandbox, which sees `readable` and `env`. The caller bounds time and output."""
    return command_for(argv, {str(path): str(path) for path in readable}, env, LIMITS)


def command_for(argv: Sequence[str], mounts: Mapping[str, str], env: Mapping[str, str], limits: Limits) -> list[str]:
    """`mounts` gives, for each path inside, the path outside."""
    if reason := why_unavailable():
        raise NoSandbox(reason)
    return _command(argv, mounts, env, limits)


def why_unavailable() -> str:
    """Empty where the sandbox works. Only success is remembered, so a repair needs no restart."""
    try:
        _try_out()
    except NoSandbox as error:
        return str(error)
    return ""


@cache
def _try_out() -> None:
    command = _command([PYTHON, "-I", "-S", "-c", ""], {}, {}, LIMITS)
    try:
        trial = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, text=True, env={}, timeout=LIMITS.seconds
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise NoSandbox(f"bubblewrap does not start ({type(error).__name__})") from error
    if trial.returncode:
        said = trial.stderr.strip().rpartition("\n")[2]
        raise NoSandbox(f"bubblewrap cannot confine a program here ({said or trial.returncode})")


def _command(argv: Sequence[str], mounts: Mapping[str, str], env: Mapping[str, str], limits: Limits) -> list[str]:
    bubblewrap = shutil.which("bwrap")
    if bubblewrap is None:
        raise NoSandbox("bubblewrap is not installed" if sys.platform == "linux" else "bubblewrap needs Linux")
    command = [bubblewrap, "--die-with-parent", "--new-session", "--clearenv", "--cap-drop", "ALL"]
    command += ["--unshare-net", "--unshare-pid", "--unshare-ipc", "--unshare-uts", "--hostname", "sandbox"]
    # In a user namespace root would still be root to the kernel's limits, so the gatekeeper changes user instead.
    command += ["--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID"] if os.getuid() == 0 else ["--unshare-user"]
    command += ["--perms", "1777", "--size", str(limits.scratch), "--tmpfs", _SCRATCH, "--chdir", _SCRATCH]
    python = (str(Path(PYTHON).parent.parent / sys.platlibdir), PYTHON)
    for path in (*_SYSTEM, *python):
        command += [*_open_folder_for(path), "--ro-bind-try", path, path]
    for device in _DEVICES:
        command += [*_open_folder_for(device), "--dev-bind", device, device]
    for inside, outside in {**mounts, _GATEKEEPER: str(Path(__file__).with_name("gatekeeper.py"))}.items():
        command += [*_open_folder_for(inside), "--ro-bind", outside, inside]
    for name, value in {**_ENVIRONMENT, **env}.items():
        command += ["--setenv", name, value]
    bounds = (limits.memory, math.ceil(limits.seconds), limits.threads, limits.scratch)
    return [*command, "--remount-ro", "/", PYTHON, "-I", "-S", _GATEKEEPER, *map(str, bounds), *argv]


def _open_folder_for(path: str) -> list[str]:
    """Left to itself, bubblewrap makes the folders above a mount for their owner alone."""
    return ["--dir", str(Path(path).parent)]
