"""Symbolic and numeric mathematics. SymPy's parser evaluates what it reads, so it runs only in the sandbox."""

import json
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import asdict
from functools import cache
from importlib.util import cache_from_source
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from domain.maths import Calculation, Failure, Operation, Problem
from toolbox.sandbox import Limits, Stop, run_script
from toolbox.sandbox.confining import LIMITS
from toolbox.sandbox.running import package_folders

__all__ = ["MOST_CHARACTERS", "Calculation", "Failure", "Operation", "Problem", "calculate", "calculate_all"]

MOST_CHARACTERS = 1000
_PACKAGES = ("sympy", "mpmath")
_CALCULATOR = Path(__file__).with_name("confined") / "calculator.py"
_calculation = TypeAdapter(Calculation)


def calculate(
    operation: Operation | str,
    expression: str,
    variable: str = "",
    *,
    bounds: tuple[str, str] | None = None,
    decimal_comma: bool = False,
) -> Calculation:
    """Takes mathematics as people type it, with ";" between the equations of a system. Raises `NoSandbox`."""
    return calculate_all([Problem(Operation(operation), expression, variable, bounds, decimal_comma)])[0]


def calculate_all(problems: Sequence[Problem], limits: Limits = LIMITS) -> list[Calculation]:
    """All in one sandbox, since loading SymPy costs more than most problems."""
    if any(len(problem.expression) > MOST_CHARACTERS for problem in problems):
        return [Calculation(failure=Failure.TOO_LARGE) for _ in problems]
    _compile_once()
    finished = run_script(_CALCULATOR, json.dumps([asdict(each) for each in problems]), _PACKAGES, limits)
    lines = finished.stdout.splitlines()
    unfinished = Calculation(failure=Failure.TOO_SLOW if finished.stopped is Stop.TIME else Failure.TOO_LARGE)
    return [_read(lines[index]) or unfinished if index < len(lines) else unfinished for index in range(len(problems))]


@cache
def _compile_once() -> None:
    """The sandbox cannot store bytecode, and without it SymPy loads several times slower. Compiling runs none of it."""
    folders = [folder for name in _PACKAGES for folder in package_folders(name)]
    if not all(Path(cache_from_source(str(folder / "__init__.py"))).exists() for folder in folders):
        command = [sys.executable, "-m", "compileall", "-qq", "-x", "/(tests|benchmarks)/", *map(str, folders)]
        subprocess.run(command, check=False)


def _read(line: str) -> Calculation | None:
    try:
        return _calculation.validate_json(line)
    except ValidationError:
        return None
