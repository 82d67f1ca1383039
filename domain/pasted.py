"""Telling a student's own words from what they pasted: code, formulas, addresses and error messages."""

import re
from collections.abc import Callable, Iterator
from itertools import groupby

QUOTATION = re.compile(r"\"[^\"\n]{1,300}\"|“[^”\n]{1,300}”|«[^»\n]{1,300}»|(?<!\w)'[^'\n]{1,300}'(?!\w)")

_FENCED = r"```.*?(?:```|\Z)"
_INLINE = r"`[^`\n]{1,300}`"
_ADDRESS = r"\b(?:https?://|www\.)\S+"
_ERROR_OPENING = (
    r"\b(?:[A-Z]\w{1,40}(?:Error|Exception|Warning)(?::|\b(?=\ [a-z]+\ [a-z']+\ (?:not|of|no)\b))"
    r"|(?:ERROR|[Ee]rror)(?:\ ?\w{0,3}\d{1,5})?:|Traceback\ \(most|Exception\ in\ thread|File\ \")"
)
# An error message runs to the end of its line, or to where the student plainly takes over.
_STUDENT_AGAIN = (
    r"(?i:¿|(?:what|why|how|any\ idea|i|my|can\ you|help|please|qu[eé]|c[oó]mo|por|porque|cuando|y|pero|al|en)\s)"
)
_ERROR = rf"{_ERROR_OPENING}(?:[ ]{{0,4}}(?!{_STUDENT_AGAIN})\S+(?!\S)){{0,30}}"
_IMPORT = r"^(?:import [\w.]+(?: as \w+)?|from [\w.]+ import [\w,*]+(?: [\w,]+){0,5});?(?=\r?$)"
_MARKED = re.compile("|".join([_FENCED, _INLINE, _ADDRESS, _ERROR, _IMPORT]), re.DOTALL | re.MULTILINE)

_SQL = r"\b(?:SELECT|FROM|WHERE|JOIN|GROUP|ORDER|INSERT|UPDATE|VALUES|HAVING)\b"
_SYNTAX = re.compile(rf"[={{}}\[\]\\^*]|\w\(|\w_\w|\);|<\w|\w>|->|<-|\+\+\W|::|(?<!\S)[<>+/%](?!\S)|{_SQL}")
_KEYWORD = re.compile(
    r"(?:def|return|for|in|if|elif|else|while|import|from|as|class|int|float|double|char|void|public|private|static"
    r"|var|let|const|function|new|not|is|and|or|try|except|lambda|print|pass|break|None|True|False|BY|ON|AS|AND|INTO"
    r"|[b-xz]|[-\d.]+)[:;,)]*|a[:;,)]+|\w+[;)]:?|[-:]"
)
_TOKEN = re.compile(r"\S+")


def replace_pasted(text: str, replacement: Callable[[str], str]) -> str:
    """The text with `replacement(piece)` in the place of each pasted piece."""
    parts, position = [], 0
    for start, end in _pasted_spans(text):
        parts += [text[position:start], replacement(text[start:end])]
        position = end
    return "".join([*parts, text[position:]])


def _pasted_spans(text: str) -> Iterator[tuple[int, int]]:
    position = 0
    for marked in _MARKED.finditer(text):
        yield from _bare_code(text, position, marked.start())
        yield marked.span()
        position = marked.end()
    yield from _bare_code(text, position, len(text))


def _bare_code(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """Runs of tokens that could be code, where at least one could be nothing else."""
    if not _SYNTAX.search(text, start, end):
        return
    tokens = list(_TOKEN.finditer(text, start, end))
    certain = {index for index, token in enumerate(tokens) if _SYNTAX.search(token[0])}

    def is_operator(index: int) -> bool:
        token = tokens[index][0] if 0 <= index < len(tokens) else ""
        return token == "-" or (index in certain and (token.isupper() or not any(map(str.isalnum, token))))

    def could_be_code(index: int) -> bool:
        is_operand = is_operator(index - 1) or (is_operator(index + 1) and not tokens[index + 1][0].isupper())
        return index in certain or is_operand or bool(_KEYWORD.fullmatch(tokens[index][0]))

    for is_code, group in groupby(range(len(tokens)), could_be_code):
        run = list(group)
        if is_code and not certain.isdisjoint(run):
            yield tokens[run[0]].start(), tokens[run[-1]].end()
