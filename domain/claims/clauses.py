"""Cutting a sentence into claims that each say one thing, and giving each the subject that it leaves unsaid."""

import re
from collections.abc import Iterable, Iterator, Sequence

from domain.claims.lexicon import ACTIVITIES, ASPECTS, MILD, SERIES
from domain.claims.statement import LONGEST_CLAIM, Statement, read

_NEW_CLAUSE = re.compile(
    r"; | [—–] |, (?:and|so|while|which|y|así que|por lo que) |,? (?:but|whereas|because|pero|porque|mientras que) ",
    re.IGNORECASE,
)
_NEW_ITEM = re.compile(r"(, |: | and | y )")
# "In sampling with replacement, ..." holds for every clause that follows.
_SETTING = re.compile(r"(?:In|For|Under|With|Without|En|Para|Con|Sin|Bajo) [^,]{1,80}, ")
_COURSE_WIDE = ("pass", "late", "penalty")
_LONGEST_TITLE = 80
_PERIOD = re.compile(r"\b(?:week|unit|module|lecture|class|semana|unidad|tema|módulo|clase) \d+", re.IGNORECASE)
_ORDER = re.compile(r"(?:Please )?(?:submit|hand in|turn in|upload|entreg[au]e?[dn]?|sub[ae]n?) (?!de)", re.IGNORECASE)


def clauses(sentence: str) -> Iterator[str]:
    """A list of values comes apart too: "the essay counts for 30% and the exam for 70%"."""
    whole = " ".join(sentence.split())[:LONGEST_CLAIM]
    for clause in [whole] if read(whole).condition else _NEW_CLAUSE.split(whole):  # a condition governs all its parts
        is_list = len(read(clause).values) > 1 and not read(clause).condition
        current, *rest = _NEW_ITEM.split(clause)
        for separator, item in zip(rest[::2], rest[1::2], strict=True):
            if is_list and _stands_alone(read(current)) and _stands_alone(read(item)):
                yield current
                current = item
            else:
                current += separator + item
        yield current


def with_subjects(sentences: Iterable[str], headings: Sequence[str] = ()) -> Iterator[tuple[str, str]]:
    """Each sentence with each of its claims. Under "Essay 2", "It is due on Friday" is a claim about essay 2."""
    # What is said under "Lecture 3" is about its topic, not about the lecture.
    activities = (read(heading).activity for heading in reversed(headings) if not _PERIOD.search(heading))
    subject = heading = next(filter(None, activities), "")
    for sentence in sentences:
        setting = _SETTING.match(sentence)
        for number, part in enumerate(clauses(sentence)):
            claim = setting[0] + part if setting and number else part
            statement = read(claim)
            if statement.activity:
                which = _which_one(statement, heading, headings)
                claim = f"{claim} ({which})" if which else claim
                subject = f"{statement.activity} ({which})" if which else statement.activity
            elif is_about_course(statement):  # a rule, which may be the whole course's or this activity's alone
                claim = f"{claim} ({heading})" if heading else claim
            elif subject and (number or statement.points_back or _is_bare(claim) or (heading and statement.values)):
                claim = f"{subject}: {claim}"
            else:
                subject = heading
                claim = f"{title}: {claim}" if _is_bare(claim) and (title := _title(headings)) else claim
            yield sentence, claim


def is_about_course(statement: Statement) -> bool:
    """Whether it speaks of the course's own exams, work or classes."""
    return not statement.concepts.isdisjoint((*ACTIVITIES, *_COURSE_WIDE))


def _stands_alone(statement: Statement) -> bool:
    return bool(statement.values) and bool(statement.terms) and not statement.opens_with_value


def _which_one(statement: Statement, heading: str, headings: Sequence[str]) -> str:
    """What tells which quiz "the quiz" is: the heading "Quiz 2" or "Week 3", or for "this quiz" the page's title."""
    if read(statement.activity).concepts < read(heading).concepts:
        return heading
    if statement.labels or not statement.values or statement.concepts.isdisjoint(SERIES):
        return ""
    period = next((found[0] for heading in reversed(headings) if (found := _PERIOD.search(heading))), "")
    return period or (_title(headings) if statement.points_back else "")


def _title(headings: Sequence[str]) -> str:
    return headings[0][:_LONGEST_TITLE] if headings and read(headings[0]).terms else ""


def _is_bare(claim: str) -> bool:
    """Whether it leaves out what is due or limited: "Submit a PDF by Friday"."""
    statement = read(claim)
    return bool(statement.values) and (statement.topic.keys() <= ASPECTS | MILD or bool(_ORDER.match(claim)))
