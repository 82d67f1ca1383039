"""Q-tables for tests, as plain cells and in the database."""

from collections import defaultdict
from pathlib import Path
from uuid import uuid4

from courses.models import Person
from domain.strategies import DEFAULT_STRATEGIES
from domain.vocabulary import Basis, Intent, Level, Sentiment
from rl.cells import Cell, Source, State, Tally, Version
from rl.choice import Choice
from rl.controls import save_settings
from rl.models import Policy, QValue
from rl.policy import Situation, lottery
from rl.table import RatedAnswer, knowledge_for, record_reward

WORLDS = Path(__file__).parent / "worlds"
STATE = State(Intent.CONCEPTUAL, Level.BASIC, Sentiment.NEUTRAL)
OPTIONS = DEFAULT_STRATEGIES[Intent.CONCEPTUAL]
USUAL = Choice("pedagogical", Basis.HEURISTIC, "It is the usual way.")
SITUATION = Situation(STATE, OPTIONS, USUAL)


def cell(strategy, good=0, bad=0, silent=0, state=STATE, source=Source.THUMBS):
    return Cell(state, strategy, {(source, Version()): Tally(good, silent, bad)})


def a_new_students_answer(course, strategy, state=STATE, version=None, **details):
    student = Person.objects.create(site=course.site, username=uuid4().hex)
    return RatedAnswer(uuid4(), course.pk, student.pk, state, strategy, version or Version("stub", "v1"), **details)


def react(course, strategy, good=0, bad=0, **details):
    for value in [1] * good + [-1] * bad:
        record_reward(a_new_students_answer(course, strategy, **details), value, Source.THUMBS)


def set_policy(course, **settings):
    course.policy.refresh_from_db()
    for name, value in settings.items():
        setattr(course.policy, name, value)
    save_settings(course.policy)


def lots_in(course):
    return lottery(SITUATION, knowledge_for(Policy.objects.get(course=course), STATE))


def settled(course):
    return lots_in(course)[0]


def table_of(course):
    table = defaultdict(Tally)
    for row in QValue.objects.filter(course=course):
        table[row.strategy] += row.tally
    return dict(table)
