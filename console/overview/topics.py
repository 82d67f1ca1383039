"""What students asked about, what confused them, and what the material could not answer."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django_stubs_ext import StrOrPromise

from console.inbox.unanswered import UNANSWERED
from courses.models import Course
from orchestrator.models import Handoff, Turn
from orchestrator.models.turns import Complaint
from rl.models import Reward

FEWEST_STUDENTS = 3  # so that a ranking is about the class, and points at nobody
FEWEST_MESSAGES = 10


@dataclass(frozen=True)
class Topic:
    name: str
    messages: int
    students: int
    setbacks: int  # answers that drew a bad reaction
    students_set_back: int

    @property
    def percent(self) -> int:
        return round(100 * self.setbacks / self.messages)


@dataclass(frozen=True)
class Asked:
    topics: list[Topic]  # the most asked first
    complaints: list[tuple[StrOrPromise, int]]
    unanswered: int

    @property
    def popular(self) -> list[Topic]:
        return [topic for topic in self.topics if topic.students >= FEWEST_STUDENTS]

    @property
    def confusing(self) -> list[Topic]:
        judged = [t for t in self.topics if t.messages >= FEWEST_MESSAGES and t.students_set_back >= FEWEST_STUDENTS]
        return sorted(judged, key=lambda topic: -topic.setbacks / topic.messages)


def asked_in(course: Course, turns: QuerySet[Turn], rewards: QuerySet[Reward]) -> Asked:
    """Reading the turns is what takes time, so one pass counts all that it can."""
    reasons = {reason: Count("enrolment", filter=Q(complaint=reason)) for reason in Complaint.values}
    rows = _by_concept(turns, unanswered=Count("enrolment", filter=UNANSWERED), **reasons)
    # The rewards are already those of these students and this period.
    setbacks = _by_concept(Turn.objects.filter(pk__in=rewards.filter(value=-1).values("turn_id")))
    topics = [
        Topic(name, rows[pk]["messages"], rows[pk]["students"], bad.get("messages", 0), bad.get("students", 0))
        for pk, name in course.concepts.filter(hidden=False).values_list("pk", "name")
        if pk in rows
        for bad in [setbacks.get(pk, {})]
    ]
    complaints = [(reason.label, sum(row[reason.value] for row in rows.values())) for reason in Complaint]
    return Asked(
        sorted(topics, key=lambda topic: (-topic.messages, topic.name)),
        sorted((each for each in complaints if each[1]), key=lambda each: -each[1]),
        sum(row["unanswered"] for row in rows.values()),
    )


def _by_concept(turns: QuerySet[Turn], **more: Count) -> dict[int | None, Any]:
    rows = turns.values("concept").annotate(messages=Count("*"), students=Count("enrolment", distinct=True), **more)
    return {row["concept"]: row for row in rows}


def unanswered_questions(turns: QuerySet[Turn], most: int) -> list[Turn]:
    """The latest, from conversations that were neither deleted nor flagged for wellbeing."""
    flagged = Turn.objects.filter(conversation=OuterRef("conversation"), wellbeing=True)
    flagged_note = Handoff.objects.filter(conversation=OuterRef("conversation"), wellbeing=True)
    quotable = turns.filter(UNANSWERED, ~Exists(flagged), ~Exists(flagged_note), conversation__deleted_at=None)
    return list(quotable.only("message", "created_at", "outcome").order_by("-created_at")[:most])
