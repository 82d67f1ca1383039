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
    heading = next(filter(None, (read(heading).activity for heading in reversed(headings))), "")
    week = next((found[0] for heading in reversed(headings) if (found := _WEEK.search(heading))), "")
    subject = heading
    for sentence in sentences:
        for clause in clauses(sentence):
            statement = read(clause)
            if not statement.activity:
                is_unsaid = statement.points_back or _is_bare(statement) or (heading and statement.values)
                unsaid = subject if is_unsaid else ""
            elif read(statement.activity).concepts < read(heading).concepts:
                unsaid = heading
            else:
                unsaid = week if statement.concepts & SERIES and not statement.labels else ""
            claim = f"{unsaid}: {clause}" if unsaid else clause
            subject = read(claim).activity or heading
            yield sentence, claim


def is_about_course(statement: Statement) -> bool:
    """Whether it speaks of the course's own exams, work or classes."""
    return not statement.concepts.isdisjoint(ACTIVITIES)


def _stands_alone(statement: Statement) -> bool:
    return bool(statement.values) and bool(statement.terms) and not statement.opens_with_value


def _is_bare(statement: Statement) -> bool:
    return statement.topic.keys() <= ASPECTS | MILD
