"""What a typed request for a path asks for: a goal, the time available, both or neither."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from agents.guide.durations import durations_in, minutes_available
from domain.paths import LONGEST_GOAL
from domain.text import fold
from domain.units import MENTION

_LONGEST_REQUEST = 1000  # characters; the rest is pasted
_CLAUSE_BREAK = re.compile(r"[.,;:!?](?=\s|$)|[¿¡\n()—]")
_PUNCTUATION = "\"'“”‘’«»`*…"
_WORDS_OF_A_FRAME = 5
_WORDS_OF_A_BARE_REQUEST = 20  # a longer text with no "I" in it is a problem from the material
_DATE = re.compile(r"\d[\d/.:-]*(?:st|nd|rd|th|am|pm)?|[^\w]*")
_WORDS = tomllib.loads(Path(__file__).with_name("words.toml").read_text(encoding="utf-8"))
_LISTS = {name: frozenset(words.split()) for name, words in _WORDS["lists"].items()}
_FILLERS = _LISTS["planning"] | _LISTS["joining"] | _LISTS["grammar"]


@dataclass(frozen=True)
class Request:
    goal: str = ""  # what they say they want to study
    other_subjects: tuple[str, ...] = ()  # whatever else they name, which is a goal only if the course teaches it
    minutes: int | None = None
    is_firm: bool = False  # it is plainly about their own studying
    is_personal: bool = False
    afresh: bool = False

    @property
    def names_nothing(self) -> bool:
        return not (self.goal or self.other_subjects)


def read_request(message: str) -> Request:
    message = message[:_LONGEST_REQUEST]
    plain = " ".join(re.findall(r"\w+", fold(message)))
    is_firm = _says("firm", plain)
    is_a_problem = len(plain.split()) > _WORDS_OF_A_BARE_REQUEST and not (is_firm or _says("oneself", plain))
    framed, others = [], []
    for clause in _CLAUSE_BREAK.split(message):
        for before, subject in _subjects(clause):
            if _ends_with("frame", before):
                framed.append(subject)
            elif not _ends_with("behind", before):
                others.append(subject)
    return Request(
        goal=", ".join(dict.fromkeys(framed))[:LONGEST_GOAL],
        other_subjects=tuple(others),
        minutes=None if is_a_problem else minutes_available(fold(message)),
        is_firm=is_firm,
        is_personal=_says("oneself", plain) or (_says("personal", plain) and not is_a_problem),
        afresh=_says("afresh", plain),
    )


def _subjects(clause: str) -> list[tuple[list[str], str]]:
    """Each run of words that names something, as written, with the folded words that lead up to it."""
    written = [word for each in clause.split() if fold(word := each.strip(_PUNCTUATION))]
    folded = [fold(word).replace(" ", "") for word in written]
    names = _which_name_something(folded)
    subjects, start = [], 0
    while start < len(folded):
        end = start + 1
        if names[start]:
            for place in range(start + 1, len(folded)):
                if names[place]:
                    end = place + 1
                elif folded[place] not in _LISTS["joining"]:
                    break
            subjects.append((folded[max(0, start - _WORDS_OF_A_FRAME) : start], " ".join(written[start:end])))
        start = end
    return subjects


def _which_name_something(folded: list[str]) -> list[bool]:
    text = " ".join(folded)
    times = [range(each.start, each.end) for each in durations_in(text)]
    units = [range(*found.span()) for found in MENTION.finditer(text)]
    names, offset = [], 0
    for word in folded:
        is_filler = word in _FILLERS or bool(_DATE.fullmatch(word))
        is_time, is_unit = (any(offset in span for span in spans) for spans in (times, units))
        names.append(not is_time and (is_unit or not is_filler))
        offset += len(word) + 1
    return [
        names[place]
        or (word in _LISTS["leading"] and any(names[place + 1 : place + 2]))
        or (word in _LISTS["trailing"] and place > 0 and names[place - 1])
        for place, word in enumerate(folded)
    ]


def _ends_with(name: str, words: list[str]) -> bool:
    return bool(_pattern(name, r"(?: (?:the|my|some|el|la|los|las))?$").search(" ".join(words)))


def _says(name: str, plain: str) -> bool:
    return bool(_pattern(name, r"\b").search(plain))


@cache
def _pattern(name: str, ending: str) -> re.Pattern[str]:
    either = "|".join(_WORDS["patterns"][name].strip().splitlines())
    return re.compile(rf"\b(?:{either}){ending}")
