"""Scoring a course's students."""

import json
from collections.abc import Callable
from datetime import timedelta
from zoneinfo import ZoneInfo

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from courses.models import Course
from domain.vocabulary import Language
from learners.models import Submission
from learners.models.risk import RiskAlert, RiskEstimate
from learners.risk.alerts import follow
from learners.risk.forgetting import lock_person
from learners.risk.gathering import cohort_of, permitted_students, running_courses
from learners.risk.model import default_model
from learners.risk.reasons import estimate
from learners.risk.refitting import own_model


def courses_to_score() -> QuerySet[Course]:
    """Running courses with coursework, and any other that has alerts to close."""
    has_work = Exists(Submission.objects.filter(assessment__course=OuterRef("pk")))
    has_alerts = Exists(RiskAlert.objects.open().filter(enrolment__course=OuterRef("pk")))
    return Course.objects.filter(Q(has_work, pk__in=running_courses(timezone.now())) | Q(has_alerts))


def score_course(course: Course, checkpoint: Callable[[], None] = lambda: None) -> str:
    """Scoring again in the same week replaces that week's estimates. `checkpoint` raises if the work is not ours."""
    now = timezone.now()
    is_running = running_courses(now).filter(pk=course.pk).exists()
    with transaction.atomic():
        checkpoint()
        _clear_up(course, is_running)
    if not is_running:
        return "Nobody was scored, as the course has not begun or has ended."

    own, known = own_model(course.site), cohort_of(course, now).facts_at(now)
    today = now.astimezone(ZoneInfo(course.site.time_zone)).date()
    week = today - timedelta(days=today.weekday())
    students = permitted_students().filter(course=course, active=True)
    risks = []
    for enrolment_id, person_id in list(students.values_list("pk", "person")):
        if enrolment_id not in known:  # joined a moment ago
            continue
        worded = {language: estimate(own or default_model(), known[enrolment_id], language) for language in Language}
        risk, reasons = worded.pop(Language.ENGLISH)
        translations = json.dumps({language: each.reasons for language, each in worded.items()})
        fields = {
            "risk": risk,
            "reasons": "\n".join(reasons),
            "translations": translations,
            "by_own_model": own is not None,
        }
        with transaction.atomic():
            checkpoint()
            lock_person(person_id)
            if students.filter(pk=enrolment_id).exists():  # they may have refused meanwhile
                RiskEstimate.objects.update_or_create(enrolment_id=enrolment_id, week=week, defaults=fields)
                follow(enrolment_id, risk, "\n".join(reasons))
                RiskAlert.objects.open().filter(enrolment=enrolment_id).update(translations=translations)
                risks.append(risk)
    alerts, unknown = RiskAlert.objects.open().filter(enrolment__course=course).count(), risks.count(None)
    return f"Students scored: {len(risks) - unknown:,}, too little evidence: {unknown:,}, open alerts: {alerts:,}."


def _clear_up(course: Course, is_running: bool) -> None:
    refused = course.enrolments.exclude(pk__in=permitted_students())
    RiskEstimate.objects.filter(enrolment__in=refused).delete()
    RiskAlert.objects.filter(enrolment__in=refused).delete()
    gone = course.enrolments.filter(active=False) if is_running else course.enrolments.all()
    RiskAlert.objects.open().filter(enrolment__in=gone).update(state=RiskAlert.State.ENDED)
