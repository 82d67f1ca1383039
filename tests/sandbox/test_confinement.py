"""Everything that these programs reach for was set up by the test."""

import socket
import subprocess
import threading
from pathlib import Path

import pytest

from ela.doctor.findings import Level
from ela.doctor.services import check_sandbox
from toolbox.builtin.maths import calculate
from toolbox.builtin.python import run_python
from toolbox.sandbox import Busy, Limits, NoSandbox, Stop, confined, running
from toolbox.sandbox.confining import MEGABYTE, PYTHON

BURST = """
import os, subprocess, threading, time
def count(start):
    started = 0
    for _ in range(30):
        try:
            start()
        except (OSError, RuntimeError):
            break
        started += 1
    return started
print(count(lambda: os.fork() or os._exit(0)))
print(count(lambda: subprocess.run(["true"])))
print(count(lambda: threading.Thread(target=time.sleep, args=(9,), daemon=True).start()))
"""


def test_a_program_reads_its_input_and_its_error_is_its_own():
    run = run_python("print(int(input()) + 1)\nprint([][0])", "41\n")

    assert (run.stdout, run.ok, run.error.kind, run.error.line) == ("42\n", False, "IndexError", 2)
    assert "print([][0])" in run.error.traceback
    assert "interpreter" not in run.error.traceback


def test_what_students_use_works():
    code = (
        "import asyncio, dataclasses, numpy\n@dataclasses.dataclass\nclass A: x: int\nasyncio.run(asyncio.sleep(0))\n"
    )
    code += "open('a.txt', 'w').write('ñ')\nif __name__ == '__main__': print(open('a.txt').read(), numpy.ones(2).sum())"

    assert run_python(code).stdout == "ñ 2.0\n"
    assert run_python("import os; os.listdir('.')", echo=True).stdout == "[]\n"


@pytest.mark.parametrize(
    "code", ["while True: pass", "import time; time.sleep(20)", "import os, time; os.closerange(0, 3); time.sleep(20)"]
)
def test_a_program_that_does_not_end_is_stopped(code):
    assert run_python(code, limits=Limits(seconds=0.5)).stopped is Stop.TIME


def test_a_huge_allocation_is_stopped():
    assert run_python("bytearray(600 * 2**20)").stopped is Stop.MEMORY
    growing = run_python("rows = []\nfor _ in range(200): rows.append(bytearray(2**20))", limits=Limits(memory=2**26))
    assert growing.stopped is Stop.MEMORY


def test_memory_that_the_limit_would_not_count_is_refused():
    assert run_python("import os; os.memfd_create('more')").error.kind == "PermissionError"


@pytest.mark.parametrize("stream", ["stdout", "stderr"])
def test_endless_output_is_stopped(stream):
    run = run_python(f"import sys\nwhile True: print('again', file=sys.{stream})", limits=Limits(output=1000))

    assert (run.stopped, len(run.stdout + run.stderr)) == (Stop.OUTPUT, 1000)


def test_a_burst_of_processes_or_threads_is_stopped():
    forks, programs, threads = map(int, run_python(BURST, limits=Limits(threads=5)).stdout.split())

    assert (forks, programs) == (0, 0)
    assert 0 < threads < 5


def test_scratch_files_are_bounded_together_and_nothing_else_is_writable():
    filling = "for name in 'abcd':\n    with open(name, 'wb') as file: file.write(bytes(400_000))"

    assert "No space left" in run_python(filling, limits=Limits(scratch=MEGABYTE)).error.message
    assert run_python("open('/new', 'w')").error.kind in ("OSError", "PermissionError")


def test_it_sees_no_file_or_environment_of_the_server(tmp_path, monkeypatch):
    (tmp_path / "outside.txt").write_text("kept outside")
    monkeypatch.setenv("KEPT_OUTSIDE", "kept outside")

    for path in (tmp_path / "outside.txt", Path(__file__)):
        assert run_python(f"open({str(path)!r})").error.kind == "FileNotFoundError"
    environment = run_python("import os; print(dict(os.environ), os.path.exists('/proc'))").stdout
    assert "kept outside" not in environment
    assert environment.endswith("False\n")


def test_it_cannot_reach_a_listener_outside():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setblocking(False)

        run = run_python(f"import socket; socket.create_connection({listener.getsockname()!r}, timeout=2)")

        assert run.error.kind == "PermissionError"
        with pytest.raises(BlockingIOError):
            listener.accept()


def test_a_long_lived_program_gets_only_what_it_is_given(tmp_path):
    for name in ("given", "other"):
        (tmp_path / name).mkdir(mode=0o755)
    code = f"import os; print(os.listdir({str(tmp_path)!r}), os.environ['MODE'], input())"

    command = confined([PYTHON, "-c", code], [tmp_path / "given"], {"MODE": "exact"})

    assert subprocess.run(command, input="hi", capture_output=True, text=True).stdout == "['given'] exact hi\n"


def test_only_so_many_run_at_once(monkeypatch):
    monkeypatch.setattr(running, "_places", places := threading.BoundedSemaphore(1))
    monkeypatch.setattr(running, "WAIT_SECONDS", 0.01)

    with places, pytest.raises(Busy):
        run_python("print(1)")
    assert [run_python("print(1)").stdout for _ in range(2)] == ["1\n", "1\n"]


def test_without_bubblewrap_nothing_runs_and_the_doctor_says_why(no_bubblewrap):
    for use in (lambda: run_python("1"), lambda: calculate("evaluate", "1+1"), lambda: confined(["true"], [], {})):
        with pytest.raises(NoSandbox):
            use()

    [finding] = check_sandbox()
    assert (finding.level, "bubblewrap is not installed" in finding.text) == (Level.WARNING, True)


def test_the_doctor_quotes_a_bubblewrap_that_cannot_work(no_bubblewrap):
    (no_bubblewrap / "bwrap").write_text("#!/bin/sh\necho 'bwrap: No permissions to create a namespace' >&2; exit 1")
    (no_bubblewrap / "bwrap").chmod(0o755)

    assert "No permissions to create a namespace" in next(iter(check_sandbox())).text
