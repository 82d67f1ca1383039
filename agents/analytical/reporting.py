"""What running a program showed, in code's words. The program's own text appears only inside a code block."""

import builtins

from agents.wording import Wording
from domain.markdown import code_block
from domain.programs import PythonRun
from domain.vocabulary import Language

WORDING = Wording("analytical")

SHOWN_CHARACTERS, SHOWN_LINES = 1200, 20
# These may come from the sandbox, and not from the program.
_LACKS = {
    "EOFError": "no_input",
    "ModuleNotFoundError": "no_module",
    "FileNotFoundError": "no_files",
    **dict.fromkeys(("PermissionError", "BlockingIOError", "URLError", "gaierror"), "confined"),
}


def report(run: PythonRun, language: Language) -> list[str]:
    """On a student's program."""
    if run.ok:
        return _output(run, "printed", language) or [WORDING.phrase("silent", language)]
    return [*_failure(run, "yours", language), *_output(run, "printed_first", language)]


def on_made_up_input(typed: str, language: Language) -> str:
    return WORDING.phrase("made_up_input", language, typed=typed)


def remark(run: PythonRun, language: Language) -> list[str]:
    """On an example that a model wrote."""
    if run.ok:
        return _output(run, "example_printed", language)
    if run.error and run.error.kind in _LACKS:
        return [WORDING.phrase("example_untried", language, kind=run.error.kind)]
    return _failure(run, "example", language)


def error_to_study(run: PythonRun) -> str:
    """Empty for a name that the program made up, and for what may be the sandbox's doing."""
    kind = run.error.kind if run.error else ""
    return kind if kind.endswith("Error") and hasattr(builtins, kind) and kind not in _LACKS else ""


def unquotable(language: Language) -> list[str]:
    return [WORDING.phrase("unquotable", language)]


def _failure(run: PythonRun, whose: str, language: Language) -> list[str]:
    lead = WORDING.phrase(whose, language)
    if run.stopped:
        return [f"{lead} {WORDING.phrase(run.stopped, language)}"]
    if not run.error:
        said = [code_block(_shortened(run.stderr))] if run.stderr.strip() else []
        return [f"{lead} {WORDING.phrase('status', language, status=run.status)}", *said]
    where = WORDING.phrase(
        "error_at" if run.error.line and whose == "yours" else "error", language, line=run.error.line
    )
    lack = [WORDING.phrase(_LACKS[run.error.kind], language)] if run.error.kind in _LACKS else []
    in_full = whose == "yours" and len(run.error.traceback) <= SHOWN_CHARACTERS
    error = run.error.traceback if in_full else _shortened(f"{run.error.kind}: {run.error.message}")
    return [f"{lead} {where}", code_block(error), *lack]


def _output(run: PythonRun, phrase: str, language: Language) -> list[str]:
    text = run.stdout + (run.stderr if run.ok else "")
    return [WORDING.phrase(phrase, language), code_block(_shortened(text))] if text.strip() else []


def _shortened(text: str) -> str:
    whole = text.strip("\n")
    start = "\n".join(whole[:SHOWN_CHARACTERS].split("\n")[:SHOWN_LINES])
    return start if start == whole else f"{start}\n…"
