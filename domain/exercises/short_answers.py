"""Comparing a typed answer with the texts of a key."""

import re
import unicodedata
from itertools import pairwise

from domain.exercises.exercise import ANYTHING, Answer, Exercise
from domain.exercises.wording import BLANK, WORDS, cores, plain, without_article
from domain.text import fold, words

_WILDCARD = re.compile(r"(?<!\\)\*")
_IGNORED = re.compile(r"[\u0300-\u036f'’‘´\"“”`]|(?<=[^\W\d])[-‐–](?=[^\W\d])|(?<=\w) ?\( ?\)$|(?<!\d) | (?!\d)")
_AROUND_BLANK = re.compile(rf"(?:\b(\w+) )?(?:{BLANK.pattern})(?: (\w+))?")


def answer_for(exercise: Exercise, text: str) -> Answer | None:
    """The first line of the key that fits. One typed to the letter wins, so a key can tell "si" from "sí"."""
    typed = [core if exercise.case_sensitive else core.casefold() for core in cores(text)]
    for answer in exercise.answers:
        value = literal(answer.value) if exercise.case_sensitive else literal(answer.value).casefold()
        if not has_wildcard(answer.value) and value in typed:
            return answer
    forms = {squeezed(form, exercise.case_sensitive) for core in typed for form in _forms(core, exercise.stem)}
    return next((answer for answer in exercise.answers if _fits(answer.value, forms, exercise.case_sensitive)), None)


def has_wildcard(pattern: str) -> bool:
    return bool(_WILDCARD.search(pattern))


def literal(pattern: str) -> str:
    """The shortest text that a pattern accepts."""
    return " ".join(" ".join(_WILDCARD.split(pattern)).replace("\\*", ANYTHING).split())


def squeezed(text: str, keep_case: bool = False) -> str:
    """Without accents, quotes, hyphens in words, a function's brackets, or spaces other than between digits."""
    decomposed = unicodedata.normalize("NFKD", " ".join(text.split()).replace("−", "-"))
    return _IGNORED.sub("", decomposed if keep_case else decomposed.casefold()) or text


def _forms(text: str, stem: str) -> set[str]:
    """Also without the question's own noun: "contribution margin" answers "It is the … margin"."""
    bare = without_article(text)
    tokens, nouns = bare.split(), _nouns(stem)
    ends = [(tokens[0], tokens[1:]), (tokens[-1], tokens[:-1])] if len(tokens) > 1 else []
    return {text, bare, *(" ".join(rest) for end, rest in ends if fold(end) in nouns)}


def _nouns(stem: str) -> set[str]:
    after_which = {noun for word, noun in pairwise(words(stem)) if word in WORDS["which"]}
    beside_blank = {word for pair in _AROUND_BLANK.findall(fold(plain(stem))) for word in pair}
    return (after_which | beside_blank) - set(WORDS["negations"])


def _fits(pattern: str, forms: set[str], keep_case: bool) -> bool:
    unpunctuated = pattern.rstrip(".") if re.search(r"\w\.$", pattern) else pattern
    for wording in {pattern, unpunctuated, without_article(unpunctuated)}:
        parts = [squeezed(part.replace("\\*", ANYTHING).strip(), keep_case) for part in _WILDCARD.split(wording)]
        if any(_holds_in_order(form, parts) for form in forms):
            return True
    return False


def _holds_in_order(text: str, parts: list[str]) -> bool:
    if len(parts) == 1:
        return text == parts[0]
    first, *middle, last = parts
    position = len(first)
    for part in middle:
        if (found := text.find(part, position)) < 0:
            return False
        position = found + len(part)
    return text.startswith(first) and text[position:].endswith(last)
