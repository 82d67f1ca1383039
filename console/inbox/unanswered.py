"""Questions that the material could not answer. Those in the same words count as one."""

import re
from collections import defaultdict
from collections.abc import Iterable

from django.db.models import Q

from console.students.listing import folded
from courses.models import Course
from orchestrator.models import Outcome, Turn

UNANSWERED = Q(outcome__in=(Outcome.NOT_COVERED, Outcome.OUTSIDE), corrected=False)
_AROUND_WORDS = re.compile(r"[\s¿?¡!]+")


def wording_of(question: str) -> str:
    return _AROUND_WORDS.sub(" ", folded(question)).strip(" .")


def by_wording(turns: Iterable[Turn]) -> list[list[Turn]]:
    """The most repeated first, and otherwise in the order given."""
    groups = defaultdict(list)
    for turn in turns:
        groups[wording_of(turn.message)].append(turn)
    return sorted(groups.values(), key=len, reverse=True)


def mark_answered(course: Course, question: str, asked: Turn | None) -> None:
    """Messages are encrypted, so the database cannot compare them."""
    wordings = {wording_of(question), wording_of(asked.message if asked else question)}
    waiting = Turn.objects.filter(UNANSWERED, enrolment__course=course).values_list("pk", "message")
    same = [pk for pk, message in waiting if wording_of(message) in wordings]
    Turn.objects.filter(pk__in=[*same, asked.pk] if asked else same).update(corrected=True)
