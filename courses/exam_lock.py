"""Whether the tutor is closed to someone: during their quiz attempt, or their course's blackout."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any

from django.core.cache import cache
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from courses.attempts import Findings, ask_moodle
from courses.models import AttemptLock, Blackout, Enrolment, Person, Quiz, Site
from courses.moodle import SILENCE_SECONDS, moodle_of
from courses.previews import is_treated_as_student
from moodle_client.plugin import OpenAttempt
from storage.prepared import prepared

IDLE_ATTEMPT = timedelta(hours=2)
# The plugin reports starts and ends itself, so asking it only catches a lost notice.
FRESH_WITH_PLUGIN = timedelta(seconds=60)
FRESH_WITHOUT_PLUGIN = timedelta(seconds=10)


@dataclass(frozen=True)
class Lock:
    name: str  # the quiz's, or the blackout's reason
    until: datetime
    is_attempt: bool


class Locked(Exception):
    def __init__(self, lock: Lock, enrolment: Enrolment) -> None:
        self.lock, self.enrolment = lock, enrolment


def refuse_if_locked(enrolment: Enrolment) -> None:
    if lock := lock_of(enrolment):
        raise Locked(lock, enrolment)


def lock_of(enrolment: Enrolment) -> Lock | None:
    """The lock that lasts longest, if there is any."""
    now, site, locks = timezone.now(), enrolment.course.site, []
    if enrolment.person.moodle_id:
        _refresh_attempts(enrolment.person, site)
        attempts = _locking_attempts(enrolment.person_id, site.pk, now)
        locks += [Lock(attempt.quiz_name, attempt.until, is_attempt=True) for attempt in attempts]
    if is_treated_as_student(enrolment):
        blackouts = _blackouts(enrolment.course_id, now)
        locks += [Lock(blackout.reason, blackout.ends_at, is_attempt=False) for blackout in blackouts]
    return max(locks, key=lambda lock: lock.until, default=None)


def locks_until(attempt: OpenAttempt) -> datetime:
    ends = datetime.fromtimestamp(attempt.ends, UTC) if attempt.ends else None
    if attempt.timed and ends:
        return ends
    abandoned = datetime.fromtimestamp(attempt.lastactivity, UTC) + IDLE_ATTEMPT
    return min(abandoned, ends or abandoned)


def would_lock(site: Site, attempts: Sequence[OpenAttempt]) -> bool:
    exempt = {quiz["moodle_id"] for quiz in _exempt(site.pk)}
    return any(attempt.quiz not in exempt and locks_until(attempt) > timezone.now() for attempt in attempts)


@transaction.atomic
def record_attempts(person: Person, findings: Findings, as_of: datetime) -> None:
    """Replace the person's locks, unless something newer is known. A quiz that could not be read keeps its lock."""
    older = Q(attempts_known_at=None) | Q(attempts_known_at__lte=as_of)
    if not Person.objects.filter(older, pk=person.pk).update(attempts_known_at=as_of):
        return
    person.attempt_locks.exclude(quiz_moodle_id__in=findings.unread_quizzes).delete()
    AttemptLock.objects.bulk_create(
        AttemptLock(
            person=person, quiz_moodle_id=attempt.quiz, quiz_name=attempt.name[:255], until=locks_until(attempt)
        )
        for attempt in findings.attempts
    )


def _refresh_attempts(person: Person, site: Site) -> None:
    asked_at = timezone.now()
    fresh = FRESH_WITH_PLUGIN if site.has_plugin else FRESH_WITHOUT_PLUGIN
    if person.attempts_known_at and asked_at - person.attempts_known_at < fresh:
        return
    silence = f"attempts-failed:{person.pk}"
    if cache.get(silence) or (moodle := moodle_of(site)) is None:
        return
    if findings := ask_moodle(moodle, person, has_plugin=site.has_plugin):
        record_attempts(person, findings, asked_at)
    else:
        cache.set(silence, True, SILENCE_SECONDS)


def _exempt(site_id: int) -> "QuerySet[Quiz, Any]":
    return Quiz.objects.filter(course__site=site_id, exempt=True).values("moodle_id")


@prepared
def _locking_attempts(person_id: int, site_id: int, now: datetime) -> QuerySet[AttemptLock]:
    return AttemptLock.objects.filter(person=person_id, until__gt=now).exclude(quiz_moodle_id__in=_exempt(site_id))


@prepared
def _blackouts(course_id: int, now: datetime) -> QuerySet[Blackout]:
    return Blackout.objects.filter(course=course_id, starts_at__lte=now, ends_at__gt=now)
