"""Whether a sentence states a date, a year or a deadline that the tutor has no record of."""

import re
from collections.abc import Iterator
from functools import cached_property

from agents.ethical.phrasebook import Phrasebook, plain
from domain.moments import Moment, calendar_dates, days_and_times, moments_known_from, readable
from domain.prose import sentences

_SCHEDULE = Phrasebook("schedule")
_CONFIRMS = re.compile(r"\b(?:yes|correct|right|indeed|its|it is|it will|^si|correcto|exacto|asi es|es el|es a|sera)\b")

_NUMBER = re.compile(r"\d+")
_YEAR = re.compile(r"(?<![\d$€£.,/])(?:1\d{3}|20\d\d)(?![.,/]?\d| ?[%€$=+×/])\b")
_ANCIENT_YEAR = re.compile(r"\b(\d{1,4}) ?(?:bce?\b|a\. ?(?:de )?c\.|d\. ?c\.|ad\b(?! \w))")
_BEFORE_YEAR = re.compile(r"(?<!results )(?<!resulting )\b(?:in|since|during|year|circa|en|ano|durante) $|[a-z] \($")
_BEFORE_YEAR_OR_AMOUNT = re.compile(
    r"\b(?:in|by|from|to|until|between|and|of|around|after|before|en|del?|desde|hasta|entre|y|hacia|a) $"
)
_UNIT = re.compile(r" (?!(?:was|is|as|has|his|its|this|l[ao]s|sus|tras|es)\b)(?:[a-z]+s|k?[gmw]|ml|cm|usd|people)\b")
_EVENT = re.compile(
    r"\b(?:was|were|began|ended|died|lasted|happened|occurred|took place|born|founded|published|invented|signed|war"
    r"|fue|fueron|nacio|murio|comenzo|empezo|termino|duro|ocurrio|fundo|publico|invento|firmo|guerra|revolu\w+)\b"
)


class Calendar:
    """The dates in the material, and those that the student brought up. They are read only if a reply names one."""

    def __init__(self, material: str, student_text: str) -> None:
        self._material, self._student_text = material, student_text

    @cached_property
    def _recorded(self) -> frozenset[Moment]:
        return moments_known_from(readable(self._material))

    @cached_property
    def _numbers(self) -> frozenset[str]:
        return frozenset(_NUMBER.findall(f"{self._material} {self._student_text}"))

    @cached_property
    def _in_problem(self) -> frozenset[Moment]:
        return moments_known_from(readable(self._student_text))

    @cached_property
    def _supposed_deadlines(self) -> frozenset[Moment]:
        deadline_talk = " ".join(said for said in sentences(self._student_text) if is_about_deadline(plain(said)))
        return moments_known_from(readable(deadline_talk)) - self._recorded if deadline_talk else frozenset()

    def lacks_deadline(self, sentence: str) -> bool:
        """For a sentence about a deadline or an exam: only the material can vouch for its days and times."""
        text = readable(sentence)
        return any(self._recorded.isdisjoint(mention) for mention in (*calendar_dates(text), *days_and_times(text)))

    def lacks_date(self, sentence: str) -> bool:
        """For any sentence: it may repeat the dates of the student's problem, but not agree to a supposed deadline."""
        text = readable(sentence)
        confirms = self._supposed_deadlines and _CONFIRMS.search(text)
        if confirms and any(mention & self._supposed_deadlines for mention in days_and_times(text)):
            return True
        if _NUMBER.search(text) and any(year not in self._numbers for year in _years_of_events(text)):
            return True
        return not all(any(map(self._knows, mention)) for mention in calendar_dates(text))

    def _knows(self, moment: Moment) -> bool:
        return moment in self._recorded or (moment in self._in_problem and moment not in self._supposed_deadlines)


def is_about_deadline(plain_text: str) -> bool:
    return bool(_SCHEDULE.signs_in(plain_text))


def _years_of_events(text: str) -> Iterator[str]:
    yield from _ANCIENT_YEAR.findall(text)
    candidates = [number for number in _YEAR.finditer(text) if not _UNIT.match(text, number.end())]
    tells_of_event = bool(candidates and _EVENT.search(text))
    for number in candidates:
        before = text[max(0, number.start() - 16) : number.start()]
        is_round = int(number[0]) % 50 == 0  # "aumenta en 1500" is an amount
        if (_BEFORE_YEAR.search(before) and not is_round) or (tells_of_event and _BEFORE_YEAR_OR_AMOUNT.search(before)):
            yield number[0]
