"""Saying how an answer went."""

import re

from agents.coach.voice import Voice
from domain.exercises import Exercise, Kind, Marking, Response
from domain.markdown import escape, paragraphs
from domain.practice import Result
from domain.vocabulary import Language
from knowledge.sentences import sentences
from knowledge.terms import terms_of

_SHORT_QUOTATION = 120  # characters, below which the next sentence is quoted too
_LEANS_BACK = re.compile(r"(?:Its?|They|Their|This|These|That|Sus?|Est[aeo]s?|Eso|También|Por eso)\b")


def verdict_on(exercise: Exercise, response: Response | None, marking: Marking, say: Voice) -> list[str]:
    if marking.correct:
        return _run_on(say("right"), marking.feedback)
    opening = say("gave_up" if response is None else "partly" if marking.score else "wrong")
    if exercise.kind is Kind.MATCHING:
        return [f"{opening} {say('right_answer')}", _pairs(exercise, response or Response())]
    return [*_run_on(opening, marking.feedback), *_run_on(say("right_answer"), _labelled_key(exercise, marking))]


def mastery_line(result: Result, say: Voice) -> str:
    if result.concept is None or result.mastery is None:
        return ""
    name, before, after = escape(result.concept.name), result.mastery_before, result.mastery
    if before is None:
        return say("mastery_first", concept=name, after=after)
    if round(100 * before) == round(100 * after):
        return say("mastery_same", concept=name, after=after)
    return say("mastery_moved", concept=name, before=before, after=after)


def briefly(passage: str, about: str, language: Language) -> str:
    """The part of a passage that says most about something: a sentence or two, or a whole list, table or code block."""
    wanted = terms_of(about, language)

    def bearing(text: str) -> int:
        return len(wanted & terms_of(text, language))

    paragraph = max(paragraphs([passage]), key=bearing, default=passage)
    if "\n" in paragraph:
        return paragraph
    parts = sentences(paragraph)
    best = max(range(len(parts)), key=lambda place: bearing(parts[place]), default=0)
    if best and _LEANS_BACK.match(parts[best]):
        return " ".join(parts[best - 1 : best + 1])
    return " ".join(parts[best : best + (2 if len(parts[best]) < _SHORT_QUOTATION else 1)]) if parts else paragraph


def _run_on(opening: str, text: str) -> list[str]:
    return [opening, text] if "\n" in text else [f"{opening} {text}".strip()]


def _labelled_key(exercise: Exercise, marking: Marking) -> str:
    if exercise.kind is not Kind.CHOICE or "\n" in marking.right_answer:
        return marking.right_answer
    best = max(answer.credit for answer in exercise.answers)
    right = {a.value for a in exercise.answers if (a.credit > 0 if exercise.multiple else a.credit == best)}
    return "; ".join(f"**{exercise.labels[o.id]})** {o.text}" for o in exercise.options if o.id in right)


def _pairs(exercise: Exercise, response: Response) -> str:
    texts, key = {option.id: option.text for option in exercise.options}, exercise.pairs
    return "\n".join(
        f"- {'✓' if response.pairs.get(prompt.id) == key[prompt.id] else '✗'} {prompt.text} → {texts[key[prompt.id]]}"
        for prompt in exercise.prompts
    )
