"""Which of their records a student asks for. Word lists decide, in either language."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from pathlib import Path

from rapidfuzz import process
from rapidfuzz.distance import OSA

from agents.moodle.periods import WEEKDAYS, Dated, Period, find_date
from agents.receiver.lexicon import Lexicon, Mention, tokens_of
from domain.pasted import replace_pasted
from domain.records import Part

WORDS = tomllib.loads(Path(__file__).with_name("words.toml").read_text(encoding="utf-8"))
KINDS: dict[str, str] = {
    word: kind for kind, words in (WORDS["kinds"] | WORDS["numbers"]).items() for word in words.split()
}
EXAMS = frozenset({"midterm", "final", "exam", "quiz"})

_MONTHS = {word: int(number) for number, words in WORDS["months"].items() for word in words.split()}
_AFTER: dict[object, Period] = {Period.THIS_WEEK: Period.NEXT_WEEK, Period.THIS_MONTH: Period.NEXT_MONTH}
# Chat spelling also has "hw" for "how", which a verb or a quantity follows.
_HOMEWORK = re.compile(r"\bhw(?=\d|\b(?! (?:do|did|does|am|are|can|to|many|much|long)\b))", re.IGNORECASE)
_DEMONSTRATIVES = frozenset({"this", "these", "este", "esta", "estos", "estas"})

SHORT_MESSAGE = 25  # words; a longer one may be the student's own work
LONGEST_READ = 120  # words from each end of a message
SHORTEST_TYPO = 4  # letters
LONGEST_NAME = 4  # words


class Topic(StrEnum):
    COURSES = "courses"
    DUE = "due"
    SUBMITTED = "submitted"
    GRADES = "grades"
    PROGRESS = "progress"
    ABOUT = "about"  # anything else about the course or an activity


@dataclass(frozen=True)
class Enquiry:
    topics: tuple[Topic, ...] = ()
    period: Period | Dated | None = None
    names: tuple[str, ...] = ()  # the words that may name an activity
    specific: bool = False  # it is about one thing, so finding none is worth saying
    points: bool = False  # it says "this" or "it"
    module: int | None = None  # the activity that the student has open
    firm: bool = False  # it is surely about records
    shows_work: bool = False
    says_more: bool = False  # it holds a worry, or words that can hardly be an activity's name
    numbered: bool = False  # it names a piece of work by its number
    attempts: bool = False  # it asks about trying again

    @property
    def about_an_exam(self) -> bool:
        return not EXAMS.isdisjoint(self.names)

    @property
    def parts(self) -> set[Part]:
        """What must be read to answer it."""
        dates = {Part.DEADLINES, Part.EVENTS} if self.specific else {Part.DEADLINES}
        needs = {
            Topic.COURSES: {Part.COURSES},
            Topic.DUE: dates,
            Topic.SUBMITTED: {Part.DEADLINES, Part.ACTIVITIES},
            Topic.GRADES: {Part.GRADES},
            Topic.PROGRESS: {Part.DEADLINES, Part.GRADES, Part.COMPLETION},
            Topic.ABOUT: dates if self.specific else set(),
        }
        return {part for topic in self.topics for part in needs[topic]}


def _lists(*sections: str) -> dict[str, str]:
    return {f"{section}.{name}": phrases for section in sections for name, phrases in WORDS[section].items()}


_LEXICON = Lexicon(_lists("cues", "periods", "hints"))
_FIRM = Lexicon(WORDS["firm"])
_NEARLY_FIRM = Lexicon(WORDS["nearly_firm"])
_BARE = Lexicon(WORDS["bare"])
_OF_WORK = Lexicon(WORDS["of_work"])
_ASIDES = Lexicon(WORDS["asides"])
_TELLING = sorted(set(re.findall(r"\w{5,}", " ".join([*_lists("cues", "periods").values(), *KINDS]))))
_KNOWN = frozenset(re.findall(r"\w+", " ".join([*_lists("cues", "periods", "firm", "hints").values(), *KINDS])))


def read_enquiry(message: str, earlier: Enquiry | None = None, open_module: int | None = None) -> Enquiry:
    """`earlier` is the enquiry that this message follows, which "and next week?" leans on."""
    own_words = replace_pasted(message, lambda _: " ")
    spelt_out = _HOMEWORK.sub("homework", own_words)
    tokens = tokens_of(re.sub(r"(?<=[^\W\d])(?=\d+\b)", " ", spelt_out))  # "quiz2"
    is_long = len(tokens) > SHORT_MESSAGE
    tokens = tokens if len(tokens) <= 2 * LONGEST_READ else tokens[:LONGEST_READ] + tokens[-LONGEST_READ:]
    enquiry, said = _read(tokens)
    if not enquiry.firm and not any(name.startswith("cues.") for name in said):
        enquiry, said = _read([_without_typo(token) for token in tokens])

    has_work = is_long or own_words != message or bool(re.search(r"[:\n]\s*\w+\W+\w+\W+\w+\W+\w+", message))
    opens = any(mention.start <= 1 for mention in said.get("hints.opener", []))
    if earlier and not has_work:
        enquiry = _following(enquiry, earlier, said, opens)
    if open_module and enquiry.points and "instructions" in said and not enquiry.names:
        enquiry = replace(enquiry, topics=(Topic.ABOUT,), specific=True, firm=True)
    return replace(
        enquiry,
        module=open_module if enquiry.points else None,
        firm=enquiry.firm and not is_long and own_words == message,
        shows_work=has_work or (bool(enquiry.names) and not _DEMONSTRATIVES.isdisjoint(tokens)),
    )


def _read(tokens: Sequence[str]) -> tuple[Enquiry, dict[str, list[Mention]]]:
    dated, tokens = find_date(tokens, _MONTHS)
    mentions, firm_mentions = list(_LEXICON.mentions(tokens)), list(_FIRM.mentions(tokens))
    said: dict[str, list[Mention]] = {}
    for mention in mentions:
        if not any(_holds(other, mention) for other in mentions):
            said.setdefault(mention.name, []).append(mention)
    for aside in _ASIDES.mentions(tokens):
        said.setdefault(aside.name, []).append(aside)
    phrases = [*mentions, *firm_mentions, *said.get("attempts", [])]
    taken = {place for mention in phrases for place in range(mention.start, mention.end)}
    names = tuple(dict.fromkeys(KINDS.get(word, word) for place, word in enumerate(tokens) if place not in taken))
    period = dated or next((period for period in Period if f"periods.{period}" in said), None)
    names_work = "hints.any_work" in said or any(name in WORDS["kinds"] for name in names)
    points = _points(said)
    if "attempts" in said and all(name in WORDS["kinds"] or name.isdecimal() for name in names):
        meant = names or (() if points else ("quiz",))
        return Enquiry(
            (Topic.SUBMITTED,), None, meant, bool(names), points or not names, firm=True, attempts=True
        ), said

    firm = {Topic(mention.name) for mention in firm_mentions}
    if EXAMS.isdisjoint(names):
        firm.discard(Topic.ABOUT)
    if period or not names:
        firm |= {Topic(mention.name) for mention in _NEARLY_FIRM.mentions(tokens)}
    if not names:
        firm |= {Topic(mention.name) for mention in _BARE.mentions(tokens)}
    if dated and not names and "cues.due" in said:
        firm.add(Topic.DUE)
    if names_work:
        firm |= {Topic(mention.name) for mention in _OF_WORK.mentions(tokens) if f"cues.{mention.name}" in said}
    topics = _topics(said, firm, bool(period), names)
    has_kind = any(name in WORDS["kinds"] or name.isdecimal() for name in names)
    asks_when = "cues.when" in said and bool(names)
    specific = has_kind or asks_when or (topics == (Topic.ABOUT,) and "hints.any_work" in said)
    says_more = "worry" in said or len(names) > (LONGEST_NAME if specific or topics != (Topic.DUE,) else 0)
    numbered = names_work and any(name.isdecimal() for name in names)
    enquiry = Enquiry(topics, period, names, specific, points, firm=bool(firm), says_more=says_more, numbered=numbered)
    return enquiry, said


def _points(said: Mapping[str, list[Mention]]) -> bool:
    """The "this" of "this Friday" points at no activity."""
    days = {mention.start for day in WEEKDAYS for mention in said.get(f"periods.{day}", [])}
    return "hints.it" in said or any(mention.end not in days for mention in said.get("hints.this", []))


def _topics(said: Mapping[str, object], firm: set[Topic], has_period: bool, names: Sequence[str]) -> tuple[Topic, ...]:
    cued = firm | {topic for topic in Topic if f"cues.{topic}" in said}
    if Topic.PROGRESS in cued:
        return (Topic.PROGRESS,)
    if Topic.ABOUT in firm or (Topic.ABOUT in cued and not firm):
        return (Topic.DUE, Topic.ABOUT) if Topic.DUE in cued else (Topic.ABOUT,)
    if personal := tuple(topic for topic in (Topic.DUE, Topic.SUBMITTED, Topic.GRADES) if topic in cued):
        return personal
    if has_period or "cues.when" in said or ("hints.any_work" in said and not names):
        return (Topic.DUE,)
    return (Topic.COURSES,) if Topic.COURSES in cued else (Topic.ABOUT,)


def _following(enquiry: Enquiry, earlier: Enquiry, said: Mapping[str, list[Mention]], opens: bool) -> Enquiry:
    has_own_topic = any(name.startswith("cues.") for name in said) or enquiry.firm
    if has_own_topic:
        leans = (opens or "hints.it" in said) and "hints.this" not in said
        if leans and not enquiry.names and (enquiry.points or not enquiry.period) and earlier.names:
            enquiry = replace(
                enquiry, names=earlier.names, specific=earlier.specific, numbered=earlier.numbered, points=False
            )
        return replace(enquiry, firm=enquiry.firm or (opens and enquiry.topics != (Topic.ABOUT,) and not enquiry.names))
    if "hints.asks_why" in said:
        return enquiry
    if enquiry.period:
        is_bare = not enquiry.names and len(said.get("hints.filler", [])) <= 1  # unlike "see you next week"
        if enquiry.period == Period.NEXT and not enquiry.names and "hints.any_work" not in said:
            enquiry = replace(enquiry, period=_AFTER.get(earlier.period, Period.NEXT))
        return replace(enquiry, firm=opens or is_bare)
    if opens and enquiry.names and Topic.COURSES not in earlier.topics:
        return replace(enquiry, topics=earlier.topics, firm=enquiry.specific, specific=True)
    return enquiry


def _holds(longer: Mention, mention: Mention) -> bool:
    is_inside = longer.start <= mention.start and mention.end <= longer.end
    return is_inside and longer.end - longer.start > mention.end - mention.start


def _without_typo(token: str) -> str:
    if len(token) < SHORTEST_TYPO or token in _KNOWN:
        return token
    nearest = process.extractOne(token, _TELLING, scorer=OSA.distance, score_cutoff=1)
    return nearest[0] if nearest and nearest[0][0] == token[0] else token
