"""Fitting a course's model to its students' evidence."""

from collections.abc import Callable
from dataclasses import asdict
from datetime import timedelta
from itertools import groupby

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from courses.models import Course, Enrolment
from learners.mastery.replaying import IN_ORDER, answer_of, rebuild
from learners.models.mastery import Evidence, TracingFit
from learners.tracing.answers import History
from learners.tracing.model import Model

COMMIT_DELAY = timedelta(minutes=1)  # evidence is stamped before its transaction commits
MAX_ANSWERS = 300_000  # more would only cost memory; the newest enrolments are read first

_OF_STUDENTS = Evidence.objects.filter(enrolment__role=Enrolment.Role.STUDENT)  # staff only try the questions out


def courses_to_refit() -> QuerySet[Course]:
    """Those whose evidence has changed since their model read it."""
    evidence = _OF_STUDENTS.filter(enrolment__course=OuterRef("pk"))
    is_unfitted = Q(tracing_fit__isnull=True) & Exists(evidence)
    has_lost_some = Q(tracing_fit__isnull=False, tracing_fit__read_at__isnull=True)
    has_more = Exists(evidence.filter(changed_at__gt=OuterRef("tracing_fit__read_at")))
    return Course.objects.filter(is_unfitted | has_lost_some | has_more)


def refit(course: Course, checkpoint: Callable[[], None] = lambda: None) -> str:
    """Fit the model and rebuild everyone's mastery with it. `checkpoint` raises if the work is no longer ours."""
    started, histories = timezone.now(), _histories(course)
    model = Model.fit(histories)
    fit = {"parameters": model.parameters, "predictor": asdict(model.predictor), "read_at": None}
    with transaction.atomic():
        checkpoint()
        TracingFit.objects.update_or_create(course=course, defaults=fit)
    rebuild(course)
    TracingFit.objects.filter(course=course).update(read_at=started - COMMIT_DELAY)  # an interrupted rebuild stays due
    return f"Answers: {sum(map(len, histories)):,}, students: {len(histories):,}, concepts: {len(model.parameters):,}"


def _histories(course: Course) -> list[History]:
    rows = _OF_STUDENTS.filter(enrolment__course=course).order_by("-enrolment", *IN_ORDER)[:MAX_ANSWERS]
    return [list(map(answer_of, own)) for _, own in groupby(rows.iterator(), lambda row: row.enrolment_id)]
