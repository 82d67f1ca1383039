"""A student's side of a check. No mark becomes evidence, since a change in mastery would give it away."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from django.db import transaction

from courses.access import clearance_of
from courses.models import Enrolment
from courses.previews import is_treated_as_student
from domain.exercises import Response, mark
from learners.checks.results import counted_questions, mean_score, paired_scores
from learners.items import usable_items
from learners.models import CheckQuestion, Phase, Sitting, UnitCheck


class AlreadyFinished(Exception):
    pass


class Unanswered(Exception):
    pass


@dataclass
class Paper:
    """An open check, as one student may see it now."""

    sitting: Sitting  # unsaved, until they do something
    questions: list[CheckQuestion]

    def question(self, pk: str) -> CheckQuestion | None:
        return next((question for question in self.questions if str(question.pk) == pk), None)

    @property
    def unanswered(self) -> CheckQuestion | None:
        """The first that is."""
        responses = self.sitting.responses
        return next((question for question in self.questions if question.pk not in responses), None)


def open_papers(enrolment: Enrolment, *, awaited_only: bool = False) -> list[Paper]:
    """An awaited one is neither finished nor declined."""
    if not is_treated_as_student(enrolment):
        return []
    checks = enrolment.course.unit_checks.all()
    if not (opened := [(check, phase) for check in checks for phase in Phase if check.state(phase) == "open"]):
        return []
    own = {(each.unit_check_id, each.phase): each for each in enrolment.sittings.select_related("unit_check")}
    sittings = [
        own.get((check.pk, phase)) or Sitting(unit_check=check, enrolment=enrolment, phase=phase)
        for check, phase in opened
        if phase == Phase.AFTER or (check.pk, Phase.AFTER) not in own  # a teacher may have moved the dates
    ]
    if not (sittings := [each for each in sittings if not (awaited_only and (each.finished or each.declined))]):
        return []
    usable = {item.pk for item in usable_items(clearance_of(enrolment))}
    papers = (Paper(s, [q for q in s.unit_check.questions.all() if q.item_id in usable]) for s in sittings)
    return [paper for paper in papers if paper.questions]


def open_paper(enrolment: Enrolment, check_id: int, phase: str) -> Paper | None:
    papers = open_papers(enrolment)
    return next((p for p in papers if (p.sitting.unit_check_id, p.sitting.phase) == (check_id, phase)), None)


def answer(paper: Paper, question: CheckQuestion, response: Response) -> None:
    """It replaces an earlier one. An empty response is "I don't know"."""
    with _changing(paper) as sitting:
        responses = sitting.responses | {question.pk: response}
        sitting.answers = json.dumps({pk: each.model_dump(exclude_defaults=True) for pk, each in responses.items()})
        sitting.declined = False


def decline(paper: Paper) -> None:
    """They are not invited again, and may still take it."""
    with _changing(paper) as sitting:
        sitting.declined = True


def finish(paper: Paper) -> None:
    with _changing(paper) as sitting:
        responses = sitting.responses
        if any(question.pk not in responses for question in paper.questions):
            raise Unanswered
        sitting.scores = {str(q.pk): mark(q.exercise, responses[q.pk]).score for q in paper.questions}
        sitting.finished, sitting.declined = True, False


def own_scores(enrolment: Enrolment, check: UnitCheck) -> tuple[float | None, float | None]:
    """Before and after. Neither is told until the second check is finished."""
    scores = dict(check.sittings.filter(enrolment=enrolment, finished=True).values_list("phase", "scores"))
    before, after = scores.get(Phase.BEFORE, {}), scores.get(Phase.AFTER, {})
    counted = counted_questions(check.course_id)
    return paired_scores(before, after, counted) or (None, mean_score(after, counted))


@contextmanager
def _changing(paper: Paper) -> Iterator[Sitting]:
    own = paper.sitting
    with transaction.atomic():
        sitting, _ = Sitting.objects.select_for_update().get_or_create(
            unit_check=own.unit_check, enrolment=own.enrolment, phase=own.phase
        )
        if sitting.finished:
            raise AlreadyFinished
        yield sitting
        sitting.save()
    paper.sitting = sitting
