"""Running Python in the sandbox. All that comes back is the program's own, and so untrusted."""

import json
import secrets
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from domain.programs import PythonError, PythonRun
from toolbox.sandbox import Limits, Stop, run_script
from toolbox.sandbox.confining import LIMITS

__all__ = ["PACKAGES", "PythonError", "PythonRun", "run_python"]

PACKAGES = ("numpy", "sympy", "mpmath")
_INTERPRETER = Path(__file__).with_name("confined") / "interpreter.py"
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
