"""Checking a chat model's question against the passage that it was written from."""

import re

from domain.bloom import Bloom
from domain.exercises import Answer, choice
from domain.exercises.drafts import Draft, ProposedQuestion, as_markdown
from domain.exercises.wording import WORDS
from domain.markdown import quote
from domain.text import fold, words
from domain.vocabulary import Language
from knowledge.readers.source import one_line
from knowledge.sentences import sentences
from knowledge.terms import language_of, terms_of

_SHORTEST_QUOTE = 4  # words
_LONGEST_TEXT = 300  # characters
_SUPPORTED = 0.75  # of an option's terms
_DISTRACTORS = range(2, 5)
_NEGATIONS = frozenset(WORDS["negations"])
# A student sees no passage, and words cannot prove an answer to "which is not…".
_UNFAIR_STEM = re.compile(
    r"\b(?:the (?:passage|text|excerpt|author)|el (?:pasaje|texto|fragmento|autor)"
    r"|except|excepto|false|falsa|incorrecta?)\b"
)
_UNFAIR_OPTION = re.compile(r"\b(?:of the above|anteriores)\b")


def checked(proposed: ProposedQuestion, passage: str, language: Language) -> Draft | None:
    """None unless the passage bears out its key. A distractor that the passage bears out too is dropped."""
    stem, right = one_line(proposed.question), one_line(proposed.right)
    lines = [sentence for line in passage.splitlines() for sentence in sentences(line)]
    evidence = _sentences_quoted(proposed.quote, lines)
    if not evidence or not _is_fair(stem, right, language) or not _is_supported(right, evidence, language):
        return None
    asked = terms_of(stem, language)
    bearing = len(asked & terms_of(evidence, language))
    is_negated = _NEGATIONS.intersection(words(f"{stem} {right}")) and not _NEGATIONS.intersection(words(evidence))
    if not bearing or is_negated or _drops_negation(stem, right, evidence, language):
        return None
    as_telling = [evidence, *(line for line in lines if len(asked & terms_of(line, language)) >= bearing)]
    wrong = {
        fold(text): text
        for text in map(one_line, proposed.wrong[: _DISTRACTORS[-1]])
        if _is_option(text) and not any(_is_supported(text, line, language) for line in (right, *as_telling))
    }
    if len(wrong) not in _DISTRACTORS:
        return None
    options = [(right, 1), *((text, 0) for text in wrong.values())]
    answers = [Answer(value=_shown(text.rstrip(".")), credit=credit) for text, credit in options]
    if len({answer.value for answer in answers}) < len(answers):
        return None
    return Draft("", choice(_shown(stem), answers), quote(_shown(evidence)), Bloom.UNDERSTAND)


def _sentences_quoted(quoted: str, lines: list[str]) -> str:
    """Whole, since a quote may stop just before the words that would make a distractor right."""
    wanted = words(quoted)
    for size in (1, 2, 3) if len(wanted) >= _SHORTEST_QUOTE else ():
        for start in range(len(lines) - size + 1):
            run = " ".join(lines[start : start + size])
            if f" {' '.join(wanted)} " in f" {' '.join(words(run))} ":
                return run
    return ""


def _is_fair(stem: str, right: str, language: Language) -> bool:
    is_readable = 0 < len(stem) <= _LONGEST_TEXT and language_of(stem, language) is language
    gives_away = _terms(right, language) <= _terms(stem, language)
    return is_readable and _is_option(right) and not gives_away and not _UNFAIR_STEM.search(fold(stem))


def _is_option(text: str) -> bool:
    return bool(words(text)) and len(text) <= _LONGEST_TEXT and not _UNFAIR_OPTION.search(fold(text))


def _is_supported(option: str, evidence: str, language: Language) -> bool:
    terms = _terms(option, language)
    has_numbers = _numbers(option) <= _numbers(evidence)
    return has_numbers and len(terms & {*_terms(evidence, language), *words(evidence)}) >= _SUPPORTED * len(terms)


def _drops_negation(stem: str, right: str, evidence: str, language: Language) -> bool:
    """Such as the key "be recovered" for the evidence "cannot be recovered"."""
    said, key = words(evidence), _terms(right, language)
    negated = " ".join(" ".join(said[place + 1 : place + 4]) for place, word in enumerate(said) if word in _NEGATIONS)
    return bool(key & terms_of(negated, language)) and not _NEGATIONS.intersection(words(f"{stem} {right}"))


def _terms(text: str, language: Language) -> set[str]:
    """A keyword such as "while" is a stop word."""
    return terms_of(text, language) or set(words(text))


def _numbers(text: str) -> set[str]:
    return set(re.findall(r"\d+(?:[.,]\d+)*", text))


def _shown(text: str) -> str:
    return as_markdown(text, keep_code=True)
