"""Questions on a passage, written by a chat model and checked by code."""

import re
from dataclasses import dataclass

from pydantic import BaseModel

from agents.wording import Wording
from domain.text import fold
from domain.vocabulary import Language
from inference.chat import ChatModel, Prompt, Usage
from knowledge.metrics import word_recall
from knowledge.terms import language_of, terms_of, words

WORDING = Wording("examiner")

QUESTIONS_PER_PASSAGE = 2
_FEWEST_WORDS, _MOST_WORDS = 3, 40
_LONGEST_SHARED_RUN = 7  # words
_ANSWER_IN_PASSAGE = 0.6  # of its key words
# A student has no passage to point at.
_POINTS_AT_PASSAGE = re.compile(
    r"\b(?:(?:the|this) (?:passage|text|excerpt|paragraph)|mentioned"
    r"|(?:el|del|al|este) (?:pasaje|texto|fragmento|parrafo)|se mencionan?|mencionad[oa]s?)\b(?! (?:file|de)\b)"
)


@dataclass(frozen=True)
class Excerpt:
    text: str
    heading: str
    language: Language
    term: str = ""  # what it defines, if it is a glossary's entry
    concepts: tuple[str, ...] = ()  # the course's concepts that it names


class WrittenQuestion(BaseModel):
    text: str
    answer: str


class _Questions(BaseModel):
    questions: list[WrittenQuestion]


def questions_by_model(excerpt: Excerpt, model: ChatModel, usage: Usage) -> list[WrittenQuestion]:
    """Those of the model's questions that pass the checks, which may be none. Raises `ModelError`."""
    rules = WORDING.prompt("write", excerpt.language)
    request = WORDING.prompt("passage", excerpt.language, heading=excerpt.heading, text=excerpt.text)
    written = model.parse(Prompt(rules, request, max_tokens=300, temperature=0), _Questions, usage)
    kept: dict[frozenset[str], WrittenQuestion] = {}
    for draft in written.questions:
        question = WrittenQuestion(text=" ".join(draft.text.split()), answer=" ".join(draft.answer.split()))
        if _is_fair(question, excerpt):
            kept.setdefault(frozenset(terms_of(question.text, excerpt.language)), question)
    return list(kept.values())[:QUESTIONS_PER_PASSAGE]


def _is_fair(question: WrittenQuestion, excerpt: Excerpt) -> bool:
    text, language, passage = question.text, excerpt.language, f"{excerpt.heading}\n{excerpt.text}"
    return (
        text.endswith("?")
        and (text + question.answer).isprintable()
        and _FEWEST_WORDS <= len(words(text)) <= _MOST_WORDS
        and language_of(text, language) == language
        and not _POINTS_AT_PASSAGE.search(fold(text))
        and not _runs(text) & _runs(excerpt.text)
        and bool(word_recall(text, passage, language))
        and (word_recall(question.answer, passage, language) or 0) >= _ANSWER_IN_PASSAGE
    )


def _runs(text: str) -> set[tuple[str, ...]]:
    found = words(text)
    return {tuple(found[start : start + _LONGEST_SHARED_RUN + 1]) for start in range(len(found) - _LONGEST_SHARED_RUN)}
