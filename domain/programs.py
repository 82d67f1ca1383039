"""Finding Python in a text, and what came of running it."""

import re
import textwrap
from dataclasses import dataclass
from enum import StrEnum

_FENCED = re.compile(
    r"(?P<fence>`{3,}+|~{3,}+)(?:[ \t]*+(?P<language>[\w+#-]*+)[ \t]*+\n)?(?P<code>.*?)(?:(?P=fence)|\Z)", re.DOTALL
)
_PYTHON = ("python", "python3", "py")
_ONLY_PYTHON = (
    r"def \w+ ?\(|class \w+(?:\(.*\))?:|import [\w.]+(?: as \w+|, \w+)*$|from [\w.]+ import |print ?[(\"']"
    r"|for [\w, ()]{1,60} in (?:range\(|[^\n]+:$|\w+:)|(?:if|elif|while) [^\n=<>(]*+[=<>(][^\n]*:$|while True:"
    r"|\w+ = (?:input|int|float|len|sum)\(|\w+ = [^\n;]*+; ?print\("
)
_STRONG = re.compile(rf"^[ \t]*(?:{_ONLY_PYTHON})", re.MULTILINE)
_MAY_BE_CODE = re.compile(
    rf"{_ONLY_PYTHON}|[ \t]+\S|[#@]|[\])}}]|\"\"\"|[\w.\[\]'\"]+(?:, ?\w+)* ?(?:[-+*/%]|//)?=|[\w.]+[(\[].*[^?.]$"
    r"|(?:if|elif|while|with|except|for) .*(?::$|[=<>(])|(?:if|while) \w+$|(?:else|try|except|finally):?$"
    r"|(?:return|raise|assert|del) |(?:return|pass|break|continue)$"
)
_OTHER_LANGUAGE = re.compile(r" <- |\) ?\{$|^[ \t]*+(?:(?:let|const|var|public|#include) [\w<]|end$|>>>)", re.MULTILINE)
_LEAD_IN = re.compile(rf"^[^\W\d][^\n=(#\"]{{0,200}}?[?:] +(?=(?:{_ONLY_PYTHON}|\w+ = ))", re.MULTILINE)
_BARE_LEAD_IN = re.compile(r"\A[^\W\d][\w ,']{0,200}? (?=print\([\"'“‘][^\n]*\Z)")
_PROMPTED = re.compile(r"^[ \t]*+(?:>>>|\.\.\.) (.*)", re.MULTILINE)
_NUMBERED = re.compile(r"^ *+(\d{1,4})(?:[.:|]?[ \t]|[.:|]?$)", re.MULTILINE)
_AFTERTHOUGHT = re.compile(r"(?<=\)) +(?!(?:if|for|and|or|in|is|not|else)\b)¿?[^\W\d]+[ ?][^()\[\]\"'=:\n]*$")


class Stop(StrEnum):
    TIME = "time"
    MEMORY = "memory"
    OUTPUT = "output"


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


def fenced_python(text: str) -> str:
    """Its Python blocks as one program."""
    blocks = [
        textwrap.dedent(block["code"]).strip("\n").rstrip()
        for block in _FENCED.finditer(text.replace("\r\n", "\n").replace("\xa0", " "))
        if ">>>" not in block["code"]
        and ((block["language"] or "").lower() in _PYTHON or (not block["language"] and _is_python(block["code"])))
    ]
    return "\n\n".join(blocks)


def python_in(message: str) -> str:
    """Fenced or pasted bare, with its mistakes: code that does not parse must be found too."""
    message = _without_line_numbers(message.replace("\r\n", "\n").replace("\xa0", " "))
    if ">>>" in message and (session := _typed_at_prompts(message)):
        return session
    if "```" in message or "~~~" in message:
        return fenced_python(message)
    text = message.partition("Traceback (most recent")[0]
    if lead_in := _LEAD_IN.search(text) or _BARE_LEAD_IN.search(text):
        text = text if _MAY_BE_CODE.match(lead_in[0]) else f"{text[: lead_in.end()]}\n{text[lead_in.end() :]}"
    if not _is_python(text):
        return ""
    lines = [line.rstrip() for line in text.split("\n")]
    places = [place for place, line in enumerate(lines) if _MAY_BE_CODE.match(line)]
    code = textwrap.dedent("\n".join(lines[places[0] : places[-1] + 1])) if places else ""
    code = _AFTERTHOUGHT.sub("", code)
    is_talk_of_code = "\n" not in code and re.fullmatch(r"\w+ ?\(\)\??|(?:def|for|if|while|import|from) .*|.*\?", code)
    return code if _is_python(code) and not is_talk_of_code else ""


def _without_line_numbers(text: str) -> str:
    """As copied from an editor. A numbered list beside a program is told apart by having no Python in it."""
    numbered = [line for line in text.split("\n") if _NUMBERED.match(line)]
    is_a_listing = len(numbered) > 1 and _is_python(_NUMBERED.sub("", "\n".join(numbered)))
    return _NUMBERED.sub("", text) if is_a_listing and not _is_python(text) else text


def _typed_at_prompts(session: str) -> str:
    code = "\n".join(_PROMPTED.findall(session))
    return code if _is_python(code) or re.search(r"(?m)^\w+ = ", code) else ""


def _is_python(code: str) -> bool:
    return bool(_STRONG.search(code)) and not _OTHER_LANGUAGE.search(code)
