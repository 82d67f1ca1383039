"""Hearing how a student wants to be answered. "Shorter please" is a wish; "short-run costs" is a subject."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from agents.secretary.lexicon import entries, is_filler, named, own_words, pattern, plain

Value = str | bool

_CLAUSE_END = re.compile(r"[.,:!?¿¡()\n—–]|;(?!dr)| - ", re.IGNORECASE)
_JOINT = re.compile(r" (?:but|pero|(?:and|y)(?! (?:then|luego|despues)\b)) ")
_PLEASE = re.compile(r" (?:please|pls|por favor|porfa)$")
_COMPARATIVE = re.compile(r"(?:shorter|simpler|longer|slower|mas (?!tabla|diagrama|esquema|ejemplo))")


@dataclass(frozen=True)
class Wishes:
    """Values of preferences, by name."""

    passing: dict[str, Value] = field(default_factory=dict)
    standing: dict[str, Value] = field(default_factory=dict)
    is_all_it_says: bool = False


@dataclass(frozen=True)
class _Mention:
    start: int
    end: int
    name: str
    value: Value
    is_complaint: bool


def hear_wishes(message: str) -> Wishes:
    sentences = [sentence for piece in _CLAUSE_END.split(own_words(message)) if (sentence := plain(piece))]
    wished: dict[str, Value] = {}
    lasts = has_subject = False
    for sentence in sentences:
        clauses = [(clause, _wishes_alone(clause)) for clause in _JOINT.split(sentence)]
        if any(alone is None for _, alone in clauses):
            has_subject = True
            in_request = dict(_meant(sentence, _in_a_request(sentence)))
            wished |= in_request
            lasts |= bool(in_request and named("henceforth").search(sentence))
        for clause, alone in clauses:
            if alone is not None:
                wished |= alone
                lasts |= bool(named("henceforth").search(clause) or named("habit").search(clause))
    is_all_it_says = bool(wished) and not has_subject
    if lasts and not any(map(named("once").search, sentences)):
        return Wishes(standing=wished, is_all_it_says=is_all_it_says)
    return Wishes(passing=wished, is_all_it_says=is_all_it_says)


def without_wishes(request: str) -> str:
    mentions = _in_a_request(plain(request))
    if not mentions:
        return request
    kept, position = [], 0
    for word in request.split():
        if not any(mention.start <= position < mention.end for mention in mentions):
            kept.append(word)
        position += len(plain(word)) + 1 if plain(word) else 0
    return " ".join(kept)


def _wishes_alone(clause: str) -> dict[str, Value] | None:
    """None if the clause says anything besides wishes."""
    mentions = _mentions(clause, ("complaint", "alone", "anywhere"))
    rest = clause
    for mention in reversed(mentions):
        rest = f"{rest[: mention.start]} {rest[mention.end :]}"
    for name in ("henceforth", "habit", "once", "negation"):
        rest = named(name).sub(" ", rest)
    return dict(_meant(clause, mentions)) if is_filler(rest) and not named("remark").match(clause) else None


def _in_a_request(sentence: str) -> list[_Mention]:
    """In "explain overhead briefly", but not in "must contracts be written in plain language?"."""
    kinds = ("anywhere", "in_a_comparison") if named("comparing").search(sentence) else ("anywhere",)
    mentions = _mentions(_PLEASE.sub("", sentence), kinds)
    if named("how_to").search(sentence):  # then a table or a diagram is what the student wants to make
        mentions = [mention for mention in mentions if mention.name != "form"]
    opening = mentions[0].end if mentions and mentions[0].start == 0 else 0
    starts = (sentence, sentence[opening:])
    return mentions if any(named("asking").match(named("henceforth").sub("", text).strip()) for text in starts) else []


def _mentions(text: str, kinds: tuple[str, ...]) -> list[_Mention]:
    """In order. Of two that overlap, a complaint stands ("too long answers"), or else the longer."""
    found = [
        _Mention(*match.span(), wish["name"], wish["value"], kind == "complaint")
        for kind in kinds
        for wish in entries()["wishes"]
        if kind in wish
        for match in pattern(wish[kind]).finditer(text)
    ]
    kept: list[_Mention] = []
    for mention in sorted(found, key=lambda mention: (not mention.is_complaint, mention.start - mention.end)):
        if all(mention.end <= other.start or other.end <= mention.start for other in kept):
            kept.append(mention)
    return sorted(kept, key=lambda mention: mention.start)


def _meant(clause: str, mentions: list[_Mention]) -> Iterator[tuple[str, Value]]:
    for previous, mention in zip([None, *mentions], mentions, strict=False):
        before, own = clause[previous.end if previous else 0 : mention.start], clause[mention.start : mention.end]
        is_retort = before == "no " and _COMPARATIVE.match(own)  # "no shorter please" lacks only a comma
        negation = named("negation").search(before)
        is_negated = negation and is_filler(before[negation.end() :]) and not is_retort
        yield mention.name, _opposite(mention) if is_negated and not mention.is_complaint else mention.value


def _opposite(mention: _Mention) -> Value:
    values: list[Value] = [wish["value"] for wish in entries()["wishes"] if wish["name"] == mention.name]
    return next(value for value in values if value != mention.value)
