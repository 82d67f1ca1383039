"""What a request names, and what its grammar says of each thing. Only the material can tell which is a goal."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from itertools import accumulate

from agents.guide.durations import durations_in
from agents.guide.words import LISTS, either, pattern
from domain.text import fold
from domain.units import MENTION

_CLAUSE_BREAK = re.compile(r"[.,;:!?](?=\s|$)|[¿¡\n()—]")
_PUNCTUATION = "\"'“”‘’«»`*…"
_DATE = re.compile(r"\d[\d/.:-]*(?:st|nd|rd|th|am|pm)?|[^\w]*")
_FILLERS = LISTS["planning"] | LISTS["joining"] | LISTS["grammar"]
_STANCE = re.compile(rf"\b(?:(?:{either('lacking')})|(?P<behind>{either('behind')})|(?:{either('wanting')}))\b")
_ARTICLE = r"(?: (?:the|my|some|el|la|los|las))? $"


class Role(Enum):
    STATED = auto()  # "I want to learn X"
    FRAMED = auto()  # "study on X", which may be a topic or a train
    MENTIONED = auto()
    BEHIND = auto()  # known, finished or not wanted


@dataclass(frozen=True)
class Subject:
    words: str  # as written
    role: Role


def subjects_in(message: str) -> list[Subject]:
    found: list[Subject] = []
    for clause in _CLAUSE_BREAK.split(message):
        written = [word for each in clause.split() if fold(word := each.strip(_PUNCTUATION))]
        own = list(_subjects(written))
        if found and found[-1].role is Role.BEHIND and own and _is_all_of(own[0], written):  # "I know A, B and C"
            own = [Subject(own[0].words, Role.BEHIND)]
        found += own
    return list(dict.fromkeys(found))


def coursework_in(text: str) -> set[str]:
    """Such as "homework1", however it is spaced or shortened."""
    return {re.sub(r"\W", "", label).replace("hw", "homework") for label in pattern("coursework").findall(fold(text))}


def _is_all_of(subject: Subject, written: list[str]) -> bool:
    return len(subject.words.split()) >= len(written) - (fold(written[0]) in LISTS["joining"])


def _subjects(written: list[str]) -> Iterator[Subject]:
    folded = [re.sub(r"[ '’]", "", fold(word)) for word in written]
    text, offsets = " ".join(folded), [0, *accumulate(len(word) + 1 for word in folded)]
    stances = list(_STANCE.finditer(text))
    runs, last_end = list(_runs(folded, _which_name_something(folded, offsets, stances))), 0
    for start, end in runs:
        words, before, after = " ".join(written[start:end]), text[: offsets[start]], text[offsets[end] :]
        role = _role(words, before)
        earlier = [each for each in stances if each.end() <= len(before)]
        is_governed = _puts_behind(earlier) and (earlier[-1].start() >= last_end or role is Role.MENTIONED)
        is_dismissed = end == runs[-1][1] and pattern("dismissed", "$").match(after)
        yield Subject(words, Role.BEHIND if is_governed or is_dismissed else role)
        last_end = offsets[end]


def _puts_behind(stances: list[re.Match[str]]) -> bool:
    """The last one decides, and "but not" reverses the one before it."""
    is_behind = False
    for stance in stances:
        is_behind = not is_behind if stance[0] in ("but not", "pero no") else bool(stance["behind"])
    return is_behind


def _role(words: str, before: str) -> Role:
    is_numbered = MENTION.search(fold(words)) or coursework_in(words)
    # In "what should I study …", the verb already has its object.
    is_object = pattern("object", _ARTICLE).search(before) and not pattern("what").search(before)
    if is_numbered or is_object or pattern("stated", " $").search(before):
        return Role.STATED
    return Role.FRAMED if pattern("frame", _ARTICLE).search(before) else Role.MENTIONED


def _runs(folded: list[str], names: list[bool]) -> Iterator[tuple[int, int]]:
    start = 0
    while start < len(folded):
        end = start + 1
        if names[start]:
            for place in range(start + 1, len(folded)):
                if names[place]:
                    end = place + 1
                elif folded[place] not in LISTS["joining"]:
                    break
            yield start, end
        start = end


def _which_name_something(folded: list[str], offsets: list[int], stances: list[re.Match[str]]) -> list[bool]:
    text = " ".join(folded)
    asides = [range(each.start, each.end) for each in durations_in(text)]
    asides += [range(*found.span()) for found in (*stances, *pattern("dismissed", "$").finditer(text))]
    labels = [range(*found.span()) for found in (*MENTION.finditer(text), *pattern("coursework").finditer(text))]
    names = []
    for word, offset in zip(folded, offsets, strict=False):
        is_filler = word in _FILLERS or bool(_DATE.fullmatch(word))
        is_aside, is_label = (any(offset in span for span in spans) for spans in (asides, labels))
        names.append(not is_aside and (is_label or not is_filler))
    return [
        names[place]
        or (word in LISTS["leading"] and any(names[place + 1 : place + 2]))
        or (word in LISTS["trailing"] and place > 0 and names[place - 1])
        or (word in LISTS["keywords"] and 0 < place == len(folded) - 1 and names[place - 1])
        for place, word in enumerate(folded)
    ]
