"""Ending, reopening and resetting a course, and erasing its students when their time is up."""

from collections.abc import Callable, Collection
from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone

from courses.models import Course, Enrolment
from learners.models import RiskAlert, SatisfactionSurvey
from orchestrator.models import Term
from orchestrator.term.erasing import erase_enrolment
from orchestrator.term.report import report_on

_CHECK_DATES = ("before_opens_at", "before_closes_at", "after_opens_at", "after_closes_at")


def has_ended(course: Course) -> bool:
    return course.ends_at is not None and course.ends_at <= timezone.now()


def courses_to_settle() -> QuerySet[Course]:
    """Those whose terms are out of step with their end date, or that have students to erase."""
    now, terms = timezone.now(), Term.objects.filter(course=OuterRef("pk"))
    current = terms.filter(is_current=True)
    just_ended = Q(ends_at__lte=now) & ~Exists(current)
    reopened = Exists(current.filter(Q(course__ends_at=None) | Q(course__ends_at__gt=F("ended_at"))))
    expired = Exists(current.filter(kept_since__lte=now - timedelta(days=settings.RETENTION_DAYS)))
    return Course.objects.filter(just_ended | reopened | expired | Exists(terms.filter(leavers__isnull=False)))


@transaction.atomic
def choose_end(course: Course, moment: datetime | None) -> None:
    """It holds against Moodle's date. Without one, the next sync brings Moodle's back."""
    course.ends_at, course.end_is_chosen = moment, moment is not None
    course.save(update_fields=["ends_at", "end_is_chosen"])
    follow_end_date(course)


@transaction.atomic
def follow_end_date(course: Course) -> Term | None:
    """The term that has ended, or None while the course runs."""
    course = _locked(course)
    term = course.terms.filter(is_current=True).first()
    if term and (course.ends_at is None or course.ends_at > term.ended_at):
        _set_aside(term)
        term = None
    if term is None and course.ends_at and has_ended(course):
        RiskAlert.objects.filter(enrolment__course=course).open().update(state=RiskAlert.State.ENDED)
        term = course.terms.create(ended_at=course.ends_at, report=report_on(course).model_dump(mode="json"))
    return term


@transaction.atomic
def reset(course: Course, newcomers: Collection[int] = (), at: datetime | None = None) -> Term:
    """Close this run and shut its students out; `erase_due` must follow. `newcomers` are Moodle's ids to spare."""
    course = _locked(course)
    if earlier := course.terms.filter(is_current=True).first():
        _set_aside(earlier)
    leavers = _students(course).exclude(person__moodle_id__in=newcomers)
    term = course.terms.create(
        ended_at=at or timezone.now(),
        report=report_on(course).model_dump(mode="json"),
        is_current=False,
        was_reset=True,
        leavers=list(leavers.values_list("pk", flat=True)),
    )
    leavers.update(active=False)
    SatisfactionSurvey.objects.filter(course=course).delete()
    course.unit_checks.update(**dict.fromkeys(_CHECK_DATES))
    if has_ended(course):
        choose_end(course, None)
    return term


def erase_due(course: Course, checkpoint: Callable[[], None] = lambda: None) -> int:
    """How many enrolments were erased. Each has its own transaction, so that other writers need not wait."""
    erased = 0
    for term in course.terms.filter(leavers__isnull=False):
        for enrolment in course.enrolments.filter(pk__in=term.leavers):
            with transaction.atomic():
                checkpoint()
                erase_enrolment(enrolment)
            erased += 1
        course.terms.filter(pk=term.pk).update(leavers=None, erased_at=timezone.now())
    while True:
        with transaction.atomic():
            checkpoint()
            ended = follow_end_date(course)  # asked each time, since a teacher may reopen the course meanwhile
            if ended is None or ended.erase_at > (now := timezone.now()):
                return erased
            course.terms.filter(pk=ended.pk).update(erased_at=now)
            if student := _students(course).first():
                erase_enrolment(student)
                erased += 1
            else:
                SatisfactionSurvey.objects.filter(course=course).delete()
                course.terms.filter(pk=ended.pk).update(kept_since=now)  # for whoever comes back after this


def _set_aside(term: Term) -> None:
    """A report stays only if it could not be made again."""
    if term.erased_at:
        term.is_current = False
        term.save(update_fields=["is_current"])
    else:
        term.delete()


def _students(course: Course) -> QuerySet[Enrolment]:
    return course.enrolments.filter(role__in=(Enrolment.Role.STUDENT, Enrolment.Role.PREVIEW))


def _locked(course: Course) -> Course:
    return Course.objects.select_for_update(no_key=True).get(pk=course.pk)
