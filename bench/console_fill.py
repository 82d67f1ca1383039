"""A large synthetic class, written in bulk. Django must be set up."""

import random
from collections.abc import Iterator, Sequence
from datetime import timedelta
from decimal import Decimal
from typing import Any
from uuid import uuid4

from django.db import transaction
from django.utils import timezone

from courses.models import Charge, Course, Enrolment, InboxItem, Person
from domain.strategies import DEFAULT_STRATEGIES
from domain.vocabulary import Intent
from knowledge.models import Concept
from learners.models import LearningPath, Mastery, RiskAlert, RiskEstimate
from orchestrator.models import Conversation, Handoff, Outcome, Run, Turn
from orchestrator.models.turns import Complaint
from rl.cells import Source
from rl.models import QValue, Reward

DAYS, TURNS_A_CONVERSATION, MOST_CONCEPTS = 90, 10, 40
_REPLY = "Overhead is any cost of production that cannot be traced to one unit. " * 8
_STRATEGIES = DEFAULT_STRATEGIES[Intent.CONCEPTUAL]
_STATE: dict[str, Any] = {"intent": "conceptual", "level": "basic", "sentiment": "neutral"}


@transaction.atomic
def add_students(course: Course, count: int, turns_each: int) -> None:
    """The course needs its concepts first."""
    first = course.enrolments.count()
    draw = random.Random(first)
    people = Person.objects.bulk_create(Person(site=course.site, username=f"s{first + n}") for n in range(count))
    concepts = list(course.concepts.order_by("-centrality")[:MOST_CONCEPTS])
    cells = [QValue.objects.get_or_create(course=course, strategy=name, **_STATE)[0] for name in _STRATEGIES]
    for student in Enrolment.objects.bulk_create(Enrolment(person=person, course=course) for person in people):
        turns = Turn.objects.bulk_create(list(_turns(student, turns_each, concepts, draw)))
        _add_costs(student, turns)
        _add_reactions(student, turns, cells, draw)
        _add_standing(student, concepts, draw)
        if draw.random() < 0.2:
            _add_inbox_items(student, turns[0])


def _turns(student: Enrolment, count: int, concepts: Sequence[Concept], draw: random.Random) -> Iterator[Turn]:
    times = [timezone.now() - timedelta(draw.uniform(0, DAYS)) for _ in range(max(1, count // TURNS_A_CONVERSATION))]
    conversations = Conversation.objects.bulk_create(
        Conversation(enrolment=student, turn_count=TURNS_A_CONVERSATION, created_at=at, active_at=at) for at in times
    )
    for conversation in conversations:
        for number in range(1, TURNS_A_CONVERSATION + 1):
            concept = concepts[int(len(concepts) * draw.random() ** 2)]
            yield Turn(
                enrolment=student, conversation=conversation, number=number, status="done", due_at=None,
                created_at=conversation.created_at, finished_at=conversation.created_at, concept=concept,
                message=f"What is {concept}?", reply=_REPLY, language="en", model="synthetic", basis="heuristic",
                outcome=Outcome.NOT_COVERED if draw.random() < 0.05 else Outcome.TAUGHT,
                complaint=draw.choice(Complaint.values) if draw.random() < 0.03 else "",
                strategy=draw.choice(_STRATEGIES), **_STATE,
            )  # fmt: skip


def _add_costs(student: Enrolment, turns: Sequence[Turn]) -> None:
    used = {"model_calls": 1, "input_tokens": 1500, "output_tokens": 200}
    owner = {"course_id": student.course_id, "person_id": student.person_id}
    Run.objects.bulk_create(
        Run(turn=turn, flow="tutor", attempt=1, status="done", started_at=turn.created_at, duration_ms=900, **used)
        for turn in turns
    )
    Charge.objects.bulk_create(
        Charge(turn_id=turn.pk, created_at=turn.created_at, cost=Decimal("0.0004"), **owner, **used) for turn in turns
    )


def _add_reactions(student: Enrolment, turns: Sequence[Turn], cells: Sequence[QValue], draw: random.Random) -> None:
    cell_of = {cell.strategy: cell for cell in cells}
    Reward.objects.bulk_create(
        Reward(
            turn_id=turn.pk, course_id=student.course_id, student_id=student.person_id, cell=cell_of[turn.strategy],
            value=-1 if turn.complaint else draw.choice([1, 1, 1, 0, 0, -1]), source=Source.THUMBS,
            got_heuristic=turn.strategy == _STRATEGIES[0], heuristic_probability=0.5, answered_at=turn.created_at,
        )
        for turn in turns
        if turn.complaint or draw.random() < 0.5
    )  # fmt: skip


def _add_standing(student: Enrolment, concepts: Sequence[Concept], draw: random.Random) -> None:
    now, today = timezone.now(), timezone.localdate()
    Mastery.objects.bulk_create(
        Mastery(enrolment=student, concept=concept, probability=draw.random(), answers=5, weight=5, last_at=now)
        for concept in concepts
    )
    RiskEstimate.objects.bulk_create(
        RiskEstimate(enrolment=student, week=today - timedelta(today.weekday() + day), risk=draw.random(), reasons="-")
        for day in range(0, DAYS, 7)
    )
    if draw.random() < 0.3:
        RiskAlert.objects.create(enrolment=student, risk=draw.uniform(0.6, 1), reasons="No activity for two weeks")
        LearningPath.objects.create(enrolment=student, origin=LearningPath.Origin.OFFERED, language="en")


def _add_inbox_items(student: Enrolment, turn: Turn) -> None:
    about = {"course_id": student.course_id, "student_id": student.person_id}
    InboxItem.objects.create(kind=InboxItem.Kind.WITHHELD, turn_id=turn.pk, **about)
    InboxItem.objects.create(kind=InboxItem.Kind.WELLBEING, turn_id=uuid4(), **about)
    item = InboxItem.objects.create(kind=InboxItem.Kind.HANDOFF, **about)
    Handoff.objects.create(conversation=turn.conversation, last_turn=1, item=item)
