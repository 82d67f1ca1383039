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
_WEEK = re.compile(r"\b(?:week|unit|module|semana|unidad|tema|módulo) \d+", re.IGNORECASE)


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
    subject = heading = next(filter(None, (read(heading).activity for heading in reversed(headings))), "")
    for sentence in sentences:
        setting = _SETTING.match(sentence)
        for number, part in enumerate(clauses(sentence)):
            clause = setting[0] + part if setting and number else part
            statement = read(clause)
            if statement.activity:
                unsaid = _which_one(statement, heading, headings)
            elif subject and (number or statement.points_back or (heading and statement.values)):
                unsaid = subject
            else:
                unsaid = (subject or _title(headings)) if _is_bare(statement) else ""
            claim = f"{unsaid}: {clause}" if unsaid else clause
            subject = read(claim).activity or heading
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
    if statement.labels or statement.concepts.isdisjoint(SERIES):
        return ""
    week = next((found[0] for heading in reversed(headings) if (found := _WEEK.search(heading))), "")
    return week or (_title(headings) if statement.points_back else "")


def _title(headings: Sequence[str]) -> str:
    return headings[0][:_LONGEST_TITLE] if headings and read(headings[0]).terms else ""


def _is_bare(statement: Statement) -> bool:
    """ "The deadline is Friday" does not say of what. A pass mark or a rule on late work is the whole course's."""
    if not statement.concepts.isdisjoint(_COURSE_WIDE):
        return False
    return bool(statement.values) and ("due" in statement.concepts or statement.topic.keys() <= ASPECTS | MILD)
