"""The time that a student says they have, as against the length of an exam, a time of day or time already spent."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from domain.paths import MOST_MINUTES

_NUMBERS = {
    word: value
    for values, *languages in (
        (
            range(1, 13),
            "one two three four five six seven eight nine ten eleven twelve",
            "uno dos tres cuatro cinco seis siete ocho nueve diez once doce",
        ),
        (
            (15, 20, 30, 40, 50, 60, 90),
            "fifteen twenty thirty forty fifty sixty ninety",
            "quince veinte treinta cuarenta cincuenta sesenta noventa",
        ),
        ((1, 1, 1, 1, 2, 2, 25), "a an un una couple par veinticinco"),
    )
    for language in languages
    for word, value in zip(language.split(), values, strict=True)
}
_WORD = "|".join(sorted(_NUMBERS, key=len, reverse=True))
_NUMBER = rf"(?:\d{{1,4}}(?:[.,]\d\d?)?|(?:couple|par)(?: of| de)?\b|(?:{_WORD})(?:(?:[ -]| y )(?:five|cinco))?\b)"
_UPPER_END = rf"(?: ?(?:-|–|to |or |a |o |u ) ?{_NUMBER})?"  # of "20-30 min", the lower end is safe
_MORE = r"(?:[ -]?(?:more |free |spare )?)"
_HOURS, _MINUTES = r"(?:hours?|hrs?|horas?|horitas?|hs?)(?![a-z])", r"(?:minutes?|minutos?|minutitos|mins?|m)(?![a-z])"
_HALF = r"(?: (?:and a half|y media))"
_DURATION = re.compile(
    rf"(?<![\w.,:/])(?:"
    rf"(?P<half>(?:half(?: an?)?|media|1[/⁄]2(?: an?)?)[ -]?{_HOURS})"
    rf"|(?P<quarters>three|tres|3)?[ -]?(?:quarters?(?: of)?(?: an)?|cuartos? de) {_HOURS}"
    rf"|(?P<clock>\d):(?P<past>[0-5]\d) ?{_HOURS}"
    rf"|(?:(?P<hours>{_NUMBER}){_UPPER_END}(?P<and_half>{_HALF}| 1/2)?{_MORE}|(?=hora y |hour and )){_HOURS}"
    rf"(?:(?P<then_half>{_HALF})|(?P<quarter> y cuarto)|(?P<glued>[0-5]\d)(?! ?{_MINUTES})\b"
    rf"|(?:,? | and | y | con )?(?P<extra>{_NUMBER}) ?{_MINUTES})?"
    rf"|(?P<minutes>{_NUMBER}){_UPPER_END}{_MORE}{_MINUTES})"
)
_EXAM = r"(?:exam|test|quiz|midterm|final|class|lecture|video|examen|parcial|prueba|cuestionario|clase)"
_ROUGHLY = r"(?: (?:about|like|around|only|just|an?|como|unas?|unos|solo))* $"
_NOT_THEIRS_AFTER = re.compile(
    rf"\b(?:at|las?|hace|llevo|spent|studied|took|takes|lasts?|missed|dura|durara|tarde|estudie|(?:been|estuve) \w+"
    rf"|{_EXAM} (?:is|will be|de|es de|sera de))(?: for)?{_ROUGHLY}"
)
_NOT_THEIRS_BEFORE = re.compile(rf"[ -](?:ago\b|long\b|{_EXAM}\b)")
_UNTIL_AFTER = re.compile(rf"\b(?:{_EXAM}|due|entrega)s?(?: \w+)? (?:in|en|dentro de){_ROUGHLY}")
_PERIOD = (
    r"(?:(?P<week>weeks?|semanas?|weekly|semanales)|days?|nights?|evenings?|dias?|noches?|tardes?|daily|diari[oa]s?)\b"
)
_RATE = re.compile(
    rf"(?: (?:a|per|each|every|al|a la|por|cada|todos los|todas las) | ?/ ?| (?=daily|weekly|diari|seman)){_PERIOD}"
)
_SPAN = re.compile(rf"\b(?P<count>{_NUMBER}|this|esta) (?:more )?{_PERIOD}(?! ago)")
_LONGEST_WAIT = 180  # minutes; of a longer wait for an exam, not all goes to study
_LOOK_BACK = 60  # characters


@dataclass(frozen=True)
class Duration:
    start: int
    end: int
    minutes: int


def durations_in(folded: str) -> Iterator[Duration]:
    for found in _DURATION.finditer(folded):
        yield Duration(found.start(), found.end(), round(_minutes(found)))


def minutes_available(folded: str) -> int | None:
    """The last time that they give as theirs or, failing that, the little that is left before an exam."""
    own, waits = [], []
    for each in durations_in(folded):
        before = folded[max(0, each.start - _LOOK_BACK) : each.start]
        if _NOT_THEIRS_AFTER.search(before) or _NOT_THEIRS_BEFORE.match(folded, each.end):
            continue
        if not _UNTIL_AFTER.search(before):
            own.append(min(each.minutes * _sittings(folded, each), MOST_MINUTES))
        elif each.minutes <= _LONGEST_WAIT:
            waits.append(each.minutes)
    return next(reversed(own or waits), None)


def _sittings(folded: str, duration: Duration) -> int:
    """Three, of "2 hours a day for 3 days"."""
    rate = _RATE.match(folded, duration.end)
    span = rate and (_SPAN.search(folded, rate.end()) or _SPAN.search(folded, 0, duration.start))
    if not (rate and span):
        return 1
    days = (_value(span["count"]) or 1) * (7 if span["week"] else 1)
    return max(1, int(days / (7 if rate["week"] else 1)))


def _minutes(found: re.Match[str]) -> float:
    if found["half"]:
        return 30
    if found["clock"]:
        return 60 * int(found["clock"]) + int(found["past"])
    if found["minutes"]:
        return _value(found["minutes"])
    if re.search("quarter|cuartos? de", found[0]):
        return 45 if found["quarters"] else 15
    fraction = 30 if found["and_half"] or found["then_half"] else 15 if found["quarter"] else 0
    return 60 * _value(found["hours"] or "1") + fraction + _value(found["extra"] or found["glued"] or "0")


def _value(number: str) -> float:
    if number[0].isdigit():
        return float(number.replace(",", "."))
    return sum(_NUMBERS.get(word, 0) for word in re.split("[ -]", number))
