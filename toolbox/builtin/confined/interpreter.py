"""Runs a program as Python would run its file, then says on standard error, after a marker, how it failed."""

import ast
import io
import json
import linecache
import os
import sys
import traceback
import types

FILE = "main.py"


def run(code: str, echo: bool) -> None:
    """With `echo`, a last line that is an expression shows its value, as in a notebook."""
    program = types.ModuleType("__main__")
    program.__file__ = FILE
    sys.modules["__main__"], sys.argv, sys.path[0] = program, [FILE], "."
    vars(program).update(exit=sys.exit, quit=sys.exit)
    linecache.cache[FILE] = (len(code), None, code.splitlines(keepends=True), FILE)
    statements = ast.parse(code, FILE).body
    last = [statements.pop()] if echo and statements and isinstance(statements[-1], ast.Expr) else []
    exec(compile(ast.Module(statements, []), FILE, "exec"), vars(program))
    exec(compile(ast.Interactive(last), FILE, "single"), vars(program))


def describe(error: BaseException) -> dict[str, object]:
    report = traceback.TracebackException.from_exception(error)
    own = [frame for frame in report.stack if frame.filename == FILE]
    report.stack = traceback.StackSummary.from_list(own)
    in_source = error.lineno if isinstance(error, SyntaxError) else None
    return {
        "kind": type(error).__name__,
        "message": str(error.msg if isinstance(error, SyntaxError) else report)[:500],
        "line": own[-1].lineno if own else in_source,
        "traceback": "".join(report.format())[-3000:],
    }


if __name__ == "__main__":
    request = json.load(sys.stdin)
    sys.stdin = io.StringIO(request["stdin"])
    try:
        run(request["code"], request["echo"])
    except Exception as error:
        if isinstance(error, MemoryError):
            vars(sys.modules["__main__"]).clear()  # room to describe it
            traceback.clear_frames(error.__traceback__)
        os.write(2, (request["marker"] + json.dumps(describe(error)) + "\n").encode())
        sys.exit(1)
