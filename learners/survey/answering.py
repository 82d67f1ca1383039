"""Opening the survey, and putting an answer into it."""

import json
from collections.abc import Mapping

from django.db import transaction

from courses.models import Course, Enrolment
from courses.previews import is_preview, is_treated_as_student
from learners.models import SatisfactionSurvey, SurveyMark
from learners.survey.statements import SCALE, STATEMENTS


class AlreadyAnswered(Exception):
    pass


def set_open(course: Course, is_open: bool) -> None:
    SatisfactionSurvey.objects.update_or_create(course=course, defaults={"is_open": is_open})


def open_survey(enrolment: Enrolment) -> SatisfactionSurvey | None:
    if not is_treated_as_student(enrolment):
        return None
    return SatisfactionSurvey.objects.filter(course=enrolment.course_id, is_open=True).defer("comments").first()


def decline(survey: SatisfactionSurvey, enrolment: Enrolment) -> None:
    SurveyMark.objects.get_or_create(survey=survey, enrolment=enrolment)


@transaction.atomic
def answer(survey: SatisfactionSurvey, enrolment: Enrolment, ratings: Mapping[str, int], comment: str) -> None:
    """`ratings` has a point of the scale for every statement. A preview's answer is thrown away."""
    survey = SatisfactionSurvey.objects.select_for_update().get(pk=survey.pk)
    if survey.marks.filter(enrolment=enrolment, answered=True).exists():
        raise AlreadyAnswered
    survey.marks.update_or_create(enrolment=enrolment, defaults={"answered": True})
    if is_preview(enrolment):
        return
    survey.answers += 1
    for statement in STATEMENTS:
        survey.counts.setdefault(statement, [0] * len(SCALE))[list(SCALE).index(ratings[statement])] += 1
    if comment := comment.strip():
        survey.comments = json.dumps(sorted([*json.loads(survey.comments or "[]"), comment]))
    survey.save()
