"""One Python script, run to its end or to a limit."""

import os
import selectors
import signal
import subprocess
import tempfile
import threading
import time
from collections.abc import Iterable
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

from domain.programs import Stop
from toolbox.sandbox.confining import LIMITS, PYTHON, Limits, NoSandbox, command_for

MOST_AT_ONCE = 4
WAIT_SECONDS = 10

_places = threading.BoundedSemaphore(MOST_AT_ONCE)
_KILLED = 128 + signal.SIGKILL  # as by the limit on processor time


class Busy(NoSandbox):
    """Every place stayed taken."""


@dataclass(frozen=True)
class Finished:
    stdout: str
    stderr: str
    status: int
    stopped: Stop | None


def run_script(script: Path, stdin: str, packages: Iterable[str] = (), limits: Limits = LIMITS) -> Finished:
    """The script sees its own folder, the standard library and the installed `packages`."""
    mounts = {f"/packages/{folder.name}": str(folder) for name in packages for folder in package_folders(name)}
    mounts["/tool"] = str(script.parent)
    argv = [PYTHON, "-S", "-u", "-B", f"/tool/{script.name}"]
    command = command_for(argv, mounts, {"PYTHONPATH": "/packages"}, limits)
    if not _places.acquire(timeout=WAIT_SECONDS):
        raise Busy("every sandbox is in use")
    try:
        return _run(command, stdin, limits)
    finally:
        _places.release()


def package_folders(name: str) -> list[Path]:
    """Found without importing it. A wheel keeps its C libraries in a folder beside its own."""
    spec = find_spec(name)
    assert spec
    assert spec.origin
    folder = Path(spec.origin).parent
    return [folder, *folder.parent.glob(f"{name}.libs")]


def _run(command: list[str], stdin: str, limits: Limits) -> Finished:
    with tempfile.TemporaryFile() as given:  # unlike a pipe, it cannot block on a program that does not read
        given.write(stdin.encode(errors="replace"))
        given.flush()
        with (
            Path(f"/proc/self/fd/{given.fileno()}").open("rb") as read_only,
            subprocess.Popen(
                command, stdin=read_only, stdout=subprocess.PIPE, stderr=subprocess.PIPE, env={}
            ) as process,
        ):
            try:
                (stdout, stderr), stopped = _watch(process, limits)
            finally:
                process.kill()
    if stopped is None and process.returncode == _KILLED:
        stopped = Stop.TIME
    return Finished(stdout.decode(errors="replace"), stderr.decode(errors="replace"), process.returncode, stopped)


def _watch(process: subprocess.Popen[bytes], limits: Limits) -> tuple[list[bytearray], Stop | None]:
    deadline, room = time.monotonic() + limits.seconds, limits.output
    outputs = [bytearray(), bytearray()]
    with selectors.DefaultSelector() as selector:
        for stream, output in zip((process.stdout, process.stderr), outputs, strict=True):
            assert stream is not None
            selector.register(stream, selectors.EVENT_READ, output)
        while selector.get_map():
            if (left := deadline - time.monotonic()) <= 0:
                return outputs, Stop.TIME
            for key, _ in selector.select(left):
                if not (chunk := os.read(key.fd, room + 1)):
                    selector.unregister(key.fileobj)
                key.data.extend(chunk[:room])
                if (room := room - len(chunk)) < 0:
                    return outputs, Stop.OUTPUT
    try:
        process.wait(max(deadline - time.monotonic(), 0))
    except subprocess.TimeoutExpired:
        return outputs, Stop.TIME
    return outputs, None
