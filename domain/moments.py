"""Reading dates, days and times by their meaning, however English or Spanish spells them."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from domain.text import fold


class Moment(NamedTuple):
    """The parts that a text names; the rest are None."""

    year: int | None = None
    month: int | None = None
    day: int | None = None
    weekday: int | None = None
    minute: int | None = None  # of the day
    relative: str | None = None  # such as "tomorrow"


Mention = frozenset[Moment]  # every way to read it: 03/04/2026 has two


def _numbered(names: str, start: int) -> dict[str, int]:
    return {name: number for number, row in enumerate(names.split(), start) for name in row.split("/")}


def _any_of(names: dict[str, int]) -> str:
    return "|".join(sorted(names, key=len, reverse=True)).replace("-", "[- ]")


_MONTHS = _numbered(
    """january/jan/enero/ene february/feb/febrero march/mar/marzo april/apr/abril/abr may/mayo june/jun/junio
    july/jul/julio august/aug/agosto/ago september/sept/sep/septiembre/setiembre october/oct/octubre
    november/nov/noviembre december/dec/diciembre/dic""",
    start=1,
)
_DAYS = _numbered(
    """first/primero/uno second/dos third/tres fourth/cuatro fifth/cinco sixth/seis seventh/siete eighth/ocho
    ninth/nueve tenth/diez eleventh/once twelfth/doce thirteenth/trece fourteenth/catorce fifteenth/quince
    sixteenth/dieciseis seventeenth/diecisiete eighteenth/dieciocho nineteenth/diecinueve twentieth/veinte
    twenty-first/veintiuno twenty-second/veintidos twenty-third/veintitres twenty-fourth/veinticuatro
    twenty-fifth/veinticinco twenty-sixth/veintiseis twenty-seventh/veintisiete twenty-eighth/veintiocho
    twenty-ninth/veintinueve thirtieth/treinta thirty-first/treinta-y-uno""",
    start=1,
)
_WEEKDAYS = _numbered(
    "monday/lunes tuesday/martes wednesday/miercoles thursday/jueves friday/viernes saturday/sabado sunday/domingo",
    start=0,
)
_MONTH = rf"(?P<month>{_any_of(_MONTHS)})\b\.?"
_DAY = rf"(?P<day>3[01]|[12]\d|0?[1-9]|{_any_of(_DAYS)})(?:st|nd|rd|th|ro|\.?o|°)?\b"
_YEAR = r"(?P<year>1\d{3}|20\d\d)\b"
_AND_YEAR = rf"(?:(?:,? |-| del? ){_YEAR})?"
_ENDS_NUMBER = r"(?![.,:/]?\d| ?%)"

_WORD = re.compile("[a-z]+")
_WORDY_DATES = (
    re.compile(rf"\b(?<![$.,:]){_DAY}(?: of | de | |-){_MONTH}(?! \d\d?\b(?!:)){_AND_YEAR}"),
    re.compile(rf"\b{_MONTH} (?:the )?{_DAY}{_ENDS_NUMBER}{_AND_YEAR}"),
    re.compile(rf"\b{_MONTH},? (?:of |del? )?{_YEAR}"),
)
_DIGITS_APART = re.compile(r"\d[-/.]\d")
_ISO_DATE = re.compile(rf"\b{_YEAR}[-/](?P<month>1[0-2]|0?[1-9])[-/](?P<day>3[01]|[0-2]?\d)(?!\d)")
_NUMERIC_DATE = re.compile(r"\b(?<![./-])(\d\d?)([-/.])(\d\d?)\2((?:1\d|20)\d\d|(?<=/\d\d/)\d\d)\b(?![./-]\d)")
_DATE_WITHOUT_YEAR = re.compile(r"\b(?:on|by|due|is|until|el|dia):? (\d\d?)/(\d\d?)\b(?!/| of| del?\b)")
_LONE_DAY = re.compile(r"\b(?:the (\d\d?)(?:st|nd|rd|th)(?! (?!at|and|so)\w)|el dia (\d\d?)\b(?! de))")
_LONE_MONTH = re.compile(rf"\b(?:in|en|mid|early|late|end of|(?:finales|principios|mediados) de)[- ]{_MONTH}")
_WEEKDAY = re.compile(rf"\b({_any_of(_WEEKDAYS)})s?\b")
_AFTERNOON = r"p\.? ?m\b|de la (?:tarde|noche)"
_MORNING = r"a\.? ?m\b|de la manana"
_TIME = re.compile(
    rf"(?P<cue>\blas )?(?<![\d:.,])(?P<hour>2[0-3]|[01]?\d)(?:[:.h](?P<minute>[0-5]\d)(?::\d\d)?)?(?!\d)"
    rf" ?(?:(?P<pm>{_AFTERNOON})|(?P<am>{_MORNING})|(?P<oclock>oclock))?"
)
_NAMED_TIMES = {
    re.compile(r"\b(?:noon|midday|mediodia)\b"): Moment(minute=12 * 60),
    re.compile(r"\b(?:midnight|medianoche)\b"): Moment(minute=0),
}
_RELATIVE_DAYS = {
    "today": "today|tonight|hoy|esta noche",
    "tomorrow": "tomorrow|(?<!la )manana",
    "this week": "this week(?:end)?|esta semana|este fin de semana",
    "next week": "next week|(?:la )?proxima semana|(?:la )?semana (?:que viene|proxima)",
    "next month": "next month|(?:el )?proximo mes|(?:el )?mes que viene",
    "in some days": r"(?:in|en|dentro de) \w+ (?:days|weeks|dias|semanas)",
}
# These words fill ordinary advice ("rest today"), so they count only where something is said to fall on them.
_FALLS_ON = r"\b(?:is|its|are|be|due|closes?|opens?|starts?|place|es|son|sera|vence|cierra|abre|entregan?|hasta|para)"
_RELATIVES = {name: re.compile(rf"{_FALLS_ON}:? (?:by )?(?:{said})\b") for name, said in _RELATIVE_DAYS.items()}
_VERB_MAY = re.compile(r"(?<!\bof )(?<!\bon )(?<!\bby )(?<!\bin )(?<!\dth )\bmay\b(?!\.? \d)")


def readable(text: str) -> str:
    """The text as the functions below expect it: folded, without emphasis marks or the verb "may"."""
    return fold((_VERB_MAY.sub("might", text) if "may" in text else text).replace("*", "").replace("_", " "))


def calendar_dates(text: str) -> Iterator[Mention]:
    """What can only be a date."""
    return (mention for _, mention in _calendar_dates(text))


def days_and_times(text: str) -> Iterator[Mention]:
    """What names a day or a time when the subject is a deadline. Elsewhere 3/4 is a fraction and 1:30 a ratio."""
    yield from (mention for _, mention in _days_and_times(text))
    yield from (frozenset([Moment(relative=name)]) for name, pattern in _RELATIVES.items() if pattern.search(text))


def split_at_moments(text: str) -> Iterator[str | Mention]:
    """The text in order, with each date, weekday and time in place of the words that name it."""
    located = list(_calendar_dates(text))
    taken = {index for found, _ in located for index in range(*found.span())}
    located += [pair for pair in _days_and_times(text) if taken.isdisjoint(range(*pair[0].span()))]
    position = 0
    for found, mention in sorted(located, key=lambda pair: (pair[0].start(), -pair[0].end())):
        if found.start() >= position:
            yield text[position : found.start()]
            yield mention
            position = found.end()
    yield text[position:]


def moments_known_from(text: str) -> frozenset[Moment]:
    """All that a text vouches for: 3 March 2026 also gives "March 3", "March 2026" and "Tuesday"."""
    known = {moment for mention in days_and_times(text) for moment in mention}
    for year, month, day, *_ in (moment for mention in calendar_dates(text) for moment in mention):
        known |= {Moment(year, month, day), Moment(None, month, day), Moment(year, month), Moment(None, month)}
        known.add(Moment(day=day))
        if year and month and day:
            with suppress(ValueError):  # 30 February has no weekday
                known.add(Moment(weekday=date(year, month, day).weekday()))
    return frozenset(known)


def _calendar_dates(text: str) -> Iterator[tuple[re.Match[str], Mention]]:
    if not _MONTHS.keys().isdisjoint(_WORD.findall(text)):
        for pattern in _WORDY_DATES:
            yield from ((found, frozenset([_date_of(found)])) for found in pattern.finditer(text))
    if not _DIGITS_APART.search(text):
        return
    yield from ((found, frozenset([_date_of(found)])) for found in _ISO_DATE.finditer(text))
    for found in _NUMERIC_DATE.finditer(text):
        first, _, second, year = found.groups()
        if readings := _in_either_order(int(first), int(second), int(year if len(year) == 4 else f"20{year}")):
            yield found, readings


def _days_and_times(text: str) -> Iterator[tuple[re.Match[str], Mention]]:
    moments = [
        *((found, Moment(day=int(found[1] or found[2]))) for found in _LONE_DAY.finditer(text)),
        *((found, Moment(month=_MONTHS[found[1]])) for found in _LONE_MONTH.finditer(text)),
        *((found, Moment(weekday=_WEEKDAYS[found[1]])) for found in _WEEKDAY.finditer(text)),
        *((found, moment) for pattern, moment in _NAMED_TIMES.items() for found in pattern.finditer(text)),
    ]
    yield from ((found, frozenset([moment])) for found, moment in moments)
    for found in _DATE_WITHOUT_YEAR.finditer(text):
        if readings := _in_either_order(int(found[1]), int(found[2]), None):
            yield found, readings
    yield from ((found, readings) for found in _TIME.finditer(text) if (readings := _time_of(found)))


def _date_of(found: re.Match[str]) -> Moment:
    year, month, day = found["year"], found["month"], found.groupdict().get("day")
    return Moment(
        int(year) if year else None,
        _MONTHS.get(month) or int(month),
        _DAYS.get(day.replace(" ", "-")) or int(day) if day else None,
    )


def _in_either_order(first: int, second: int, year: int | None) -> Mention:
    orders = [(first, second), (second, first)]
    return frozenset(Moment(year, month, day) for month, day in orders if 0 < month <= 12 and 0 < day <= 31)


def _time_of(found: re.Match[str]) -> Mention:
    hour, minute = int(found["hour"]), int(found["minute"] or 0)
    if found["am"] or found["pm"]:
        hours = [hour % 12 + (12 if found["pm"] else 0)]
    elif ":" in found[0]:
        hours = [hour] if found["hour"].startswith("0") or hour >= 12 else [hour, hour + 12]
    elif found["oclock"] or (found["cue"] and found.string.endswith(("a ", "hasta ", "antes de "), 0, found.start())):
        hours = [hour] if hour >= 12 else [hour, hour + 12]
    else:
        hours = []
    return frozenset(Moment(minute=hour * 60 + minute) for hour in hours)
