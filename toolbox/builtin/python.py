"""Running Python in the sandbox. All that comes back is the program's own, and so untrusted."""

import json
import secrets
from dataclasses import dataclass
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from toolbox.sandbox import Limits, Stop, run_script
from toolbox.sandbox.confining import LIMITS

PACKAGES = ("numpy", "sympy", "mpmath")
_INTERPRETER = Path(__file__).with_name("confined") / "interpreter.py"


@dataclass(frozen=True)
class PythonError:
    kind: str
    message: str
    line: int | None
    traceback: str


@dataclass(frozen=True)
class PythonRun:
    stdout: str
    stderr: str  # without the traceback
    status: int
    error: PythonError | None = None
    stopped: Stop | None = None

    @property
    def ok(self) -> bool:
        return self.status == 0 and self.stopped is None


_error = TypeAdapter(PythonError)


def run_python(code: str, stdin: str = "", *, echo: bool = False, limits: Limits = LIMITS) -> PythonRun:
    """Raises `NoSandbox`. With `echo`, a last line that is an expression shows its value."""
    marker = secrets.token_hex(8)
    request = json.dumps({"code": code, "stdin": stdin, "echo": echo, "marker": marker})
    finished = run_script(_INTERPRETER, request, PACKAGES, limits)
    stderr, _, report = finished.stderr.partition(marker)
    try:
        error = _error.validate_json(report.partition("\n")[0])
    except ValidationError:
        error = None
    ran_out = error is not None and error.kind.endswith("MemoryError")
    return PythonRun(finished.stdout, stderr, finished.status, error, Stop.MEMORY if ran_out else finished.stopped)
