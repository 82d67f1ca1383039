"""Just enough Markdown to edit the sentences of a paragraph and leave every other character as it was."""

import re
from collections.abc import Callable

_FIRST_STAND_IN = 0xF0000  # a private-use plane: no word or punctuation pattern matches it
_STAND_IN = "[\U000f0000-\U0010ffff]"
_CODE_BLOCK = r"^[ \t]*(?P<fence>`{3,}+(?=[^`\n]*$)|~{3,}+)(?s:.*?)(?:^[ \t]*(?P=fence)[`~]*[ \t\r]*$|\Z)"
_INLINE_CODE = r"(?<![`\\])(?P<ticks>`{1,3})(?!`).{1,400}?(?<!`)(?P=ticks)(?!`)"
_MATHS = (
    r"\$\$[^$]+\$\$"
    r"|\\[(\[](?:[^\\]|\\[^()\[\]])*+\\[)\]]"
    r"|\$(?=\S)[^$\n]+(?<=\S)\$(?!\d)"  # tight on both sides, unlike "$5 and $6"
)
_VERBATIM = re.compile(f"{_CODE_BLOCK}|{_INLINE_CODE}|(?P<maths>{_MATHS})|{_STAND_IN}", re.MULTILINE)

_MARKER = r"(?:[-*+]|\d{1,3}[.)]|#{1,6}|>)[ \t]"
_LINE_START = re.compile(rf"[ \t]*(?:{_MARKER}[ \t]*)*")
_LINE_BREAK = re.compile(rf"(?<![\w,])\n|\n(?![ \t]*[^\W_A-Z])|\n(?=[ \t]*{_MARKER})")  # not a mere wrap
_ABBREVIATION = re.compile(
    r"\b(?:[a-z]|al|vs|pp|p[aá]gs?|dra?|mrs?|sra?|prof|jan|ene|feb|mar|a[pb]r|ju[nl]|aug|sept?|oct|nov|d[ei]c)\.$",
    re.IGNORECASE,
)
_SENTENCE_END = re.compile(r"[.!?…][*_\"”»)]{0,3}[ \t\n]+(?=[^a-z\s])")


class Verbatim:
    """Swaps each piece of code or mathematics for one character that no check reads, and back."""

    def __init__(self, paragraph: str) -> None:
        self._pieces: dict[int, str] = {}
        self.prose = _VERBATIM.sub(self._hide, paragraph)

    def restore(self, prose: str) -> str:
        return prose.translate(self._pieces) if self._pieces else prose

    def _hide(self, piece: re.Match[str]) -> str:
        if piece["maths"] and "//" in piece[0]:  # a link between dollar signs is still a link
            return piece[0]
        stand_in = _FIRST_STAND_IN + len(self._pieces)
        self._pieces[stand_in] = piece[0]
        return chr(stand_in)


def sentences(text: str) -> list[str]:
    return [sentence for line in _LINE_BREAK.split(text) for sentence in _sentences_of(line)]


def keep_sentences(text: str, keep: Callable[[str], bool]) -> str:
    """Drop the sentences that `keep` refuses, and any list item, heading or table row that is left empty."""
    return edit_sentences(text, lambda found, line: [sentence for sentence in found if keep(sentence)])


def edit_sentences(text: str, edit: Callable[[list[str], str], list[str]]) -> str:
    """`edit` gets the sentences of each line, without its bullet, and the whole line. A table row is one sentence."""
    lines = []
    for line in _LINE_BREAK.split(text):
        body = _LINE_START.sub("", line, count=1)
        found = [body] if body.startswith("|") else _sentences_of(body)
        kept = edit(found, line)
        if kept == found:
            lines.append(line)
        elif kept:
            lines.append(line.removesuffix(body) + _balance_bold("".join(kept).rstrip()))
    return "\n".join(lines)


def _sentences_of(line: str) -> list[str]:
    """Each with the space that follows it, so that they join up into the line again."""
    found, start = [], 0
    for end in _SENTENCE_END.finditer(line):
        if not _ABBREVIATION.search(line, max(0, end.start() - 5), end.start() + 1):
            found.append(line[start : end.end()])
            start = end.end()
    return [*found, line[start:]]


def _balance_bold(text: str) -> str:
    return text.replace("**", "") if text.count("**") % 2 else text
