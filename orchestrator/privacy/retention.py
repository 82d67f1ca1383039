"""Letting personal data expire, whether or not its course ever ends. docs/privacy.md lists the periods."""

from collections.abc import Callable
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.contrib.admin.models import LogEntry
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Exists, Max, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce, Greatest, Length
from django.utils import timezone

from courses.models import AccessToken, AttemptLock, Charge, Course, Enrolment, Site
from courses.staff import STAFF_ROLES
from learners import models as learners
from learners.mastery import Source, withdraw_evidence
from orchestrator.attachments.keeping import delete_expired
from orchestrator.models import Conversation, Handoff, Job, OutboxItem, Run, ToolUse, Turn, TurnEvent
from orchestrator.term.erasing import erase_enrolment

OUTBOX_DAYS = 30
BATCH = 200  # rows in a transaction, so that other writers need not wait

Checkpoint = Callable[[], None]


def expire(site: Site, checkpoint: Checkpoint = lambda: None) -> int:
    """How many enrolments were erased, as their people had left. `checkpoint` raises if the work is not ours."""
    erased = 0
    for course in site.courses.all():
        erased += _erase_those_who_left(course, checkpoint)
        for rows in _expired_in(course):
            _in_batches(rows, lambda batch: batch.delete(), checkpoint)
        _withdraw_old_evidence(course, checkpoint)
        charges = Charge.objects.filter(course=course, created_at__lt=_ago(settings.RETENTION_DAYS)).exclude(
            person=None
        )
        _in_batches(charges, lambda batch: batch.update(person=None, turn_id=None), checkpoint)
        runs = Run.objects.filter(turn__enrolment__course=course, started_at__lt=_ago(settings.TRACE_DAYS))
        _drop_contents(runs, checkpoint)
    _drop_contents(Job.objects.filter(site=site, finished_at__lt=_ago(settings.TRACE_DAYS)), checkpoint)
    delete_expired()  # files that were never sent
    site.people.filter(enrolments__isnull=False).exclude(left_at=None).update(left_at=None)
    site.people.filter(enrolments=None, left_at=None).update(left_at=timezone.now())
    for rows in _expired_at(site):
        _in_batches(rows, lambda batch: batch.delete(), checkpoint)
    return erased


def _erase_those_who_left(course: Course, checkpoint: Checkpoint) -> int:
    now, cutoff = timezone.now(), _ago(settings.RETENTION_DAYS)
    enrolled = course.enrolments.filter(active=True)
    enrolled.filter(role__in=STAFF_ROLES).update(seen_at=now)
    if course.synced_at:
        enrolled.filter(person__moodle_id__isnull=False, seen_at__lt=course.synced_at).update(seen_at=course.synced_at)
    enrolled.filter(tokens__expires_at__gt=now, tokens__revoked=False).update(seen_at=now)
    for model in (AccessToken, Turn):
        own = model.objects.filter(enrolment=OuterRef("pk")).values("enrolment")
        latest = Subquery(own.annotate(latest=Max("created_at")).values("latest"))
        course.enrolments.update(seen_at=Greatest("seen_at", Coalesce(latest, "seen_at")))
    gone = list(course.enrolments.filter(seen_at__lt=cutoff))
    for enrolment in gone:
        with transaction.atomic():
            checkpoint()
            erase_enrolment(enrolment)
    return len(gone)


def _expired_in(course: Course) -> list[QuerySet[Any]]:
    old, very_old, here = _ago(settings.RETENTION_DAYS), _ago(settings.RECORD_DAYS), Q(enrolment__course=course)
    streamed = TurnEvent.objects.filter(kind__in=(TurnEvent.Kind.PARAGRAPH, TurnEvent.Kind.RESET))
    return [
        Conversation.objects.filter(here, active_at__lt=old),
        Turn.objects.filter(here, created_at__lt=old),
        Handoff.objects.filter(conversation__enrolment__course=course, created_at__lt=old),
        course.inbox.filter(created_at__lt=old),
        course.rewards.filter(answered_at__lt=old),
        learners.Note.objects.filter(here, at__lt=old),
        learners.StyleReward.objects.filter(here, asked_at__lt=old),
        learners.PosedExercise.objects.filter(here, posed_at__lt=old),
        learners.LearningPath.objects.filter(here, planned_at__lt=old),
        learners.RiskEstimate.objects.filter(here, week__lt=old.date()),
        learners.RiskAlert.objects.filter(here, raised_at__lt=old),
        learners.ActivityEvent.objects.filter(here, at__lt=very_old),
        learners.XapiStatement.objects.filter(course=course, at__lt=very_old),
        streamed.filter(turn__enrolment__course=course, turn__finished_at__lt=_ago(settings.TRACE_DAYS)),
        course.staff_reads.filter(at__lt=_ago(settings.AUDIT_DAYS)),
        course.erasures.filter(listed_at__lt=old),
        AccessToken.objects.filter(here, expires_at__lt=timezone.now()),
        ToolUse.objects.filter(here, created_at__lt=timezone.now() - ToolUse.KEPT_FOR),
    ]


def _expired_at(site: Site) -> list[QuerySet[Any]]:
    enrolled = Exists(Enrolment.objects.filter(person=OuterRef("pk")))
    return [
        site.people.filter(~enrolled, left_at__lt=_ago(settings.RECORD_DAYS)),
        AttemptLock.objects.filter(person__site=site, until__lt=timezone.now()),
        OutboxItem.objects.filter(site=site, finished_at__lt=_ago(OUTBOX_DAYS)),
        Session.objects.filter(expire_date__lt=timezone.now()),
        LogEntry.objects.filter(action_time__lt=_ago(settings.AUDIT_DAYS)),
    ]


def _withdraw_old_evidence(course: Course, checkpoint: Checkpoint) -> None:
    """Mastery is then worked out again from what is left."""
    old = learners.Evidence.objects.filter(enrolment__course=course, at__lt=_ago(settings.RECORD_DAYS))
    for enrolment_id, source in set(old.values_list("enrolment", "source")):
        with transaction.atomic():
            checkpoint()
            keys = old.filter(enrolment=enrolment_id, source=source).values_list("key", flat=True)
            withdraw_evidence(course.enrolments.filter(pk=enrolment_id), Source(source), keys)


def _drop_contents(traces: QuerySet[Any], checkpoint: Checkpoint) -> None:
    filled = traces.alias(length=Length("contents")).filter(length__gt=0)
    _in_batches(filled, lambda batch: batch.update(contents=""), checkpoint)


def _in_batches(rows: QuerySet[Any], change: Callable[[QuerySet[Any]], object], checkpoint: Checkpoint) -> None:
    keys = list(rows.order_by().values_list("pk", flat=True))
    for start in range(0, len(keys), BATCH):
        with transaction.atomic():
            checkpoint()
            change(rows.filter(pk__in=keys[start : start + BATCH]))


def _ago(days: int) -> datetime:
    return timezone.now() - timedelta(days=days)
