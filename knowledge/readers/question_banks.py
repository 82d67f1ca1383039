"""Telling a question bank from course material. Moodle exports GIFT as .txt, so the name does not tell."""

import re

from knowledge.sections import Refused

IS_QUESTION_BANK = "is a question bank, which holds the right answers; those are never indexed"

_GIFT_EXPORT = re.compile(r"^ {0,8}(?:\$CATEGORY:|// question: \d+ +name:)", re.MULTILINE)
_ANSWER = re.compile(
    r"\{\s*[=~#][^{}]*\}"  # GIFT's choices, short answers and numbers
    r"|(?<![\w^])\{ ?(?:T|F|TRUE|FALSE) ?(?:#[^{}]*)?\}$"  # but not the T of x^{T}
    r"|^ {0,8}ANSWER: ?[A-Z]$",  # Aiken
    re.MULTILINE,
)


def check_not_questions(text: str) -> None:
    paragraphs = sum(1 for paragraph in text.split("\n\n") if paragraph.strip())
    answers = len(_ANSWER.findall(text))
    if _GIFT_EXPORT.search(text) or answers >= max(1, min(paragraphs / 3, 10)):
        raise Refused(IS_QUESTION_BANK)
