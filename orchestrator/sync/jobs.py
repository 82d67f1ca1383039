"""Putting syncs in the database: on request, and when they are due."""

from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from courses.models import Course, Site
from courses.moodle import connected_sites
from orchestrator.models import SyncJob
from storage.leases import OPEN_STATUSES, Status

MAX_SCHEDULED = 20  # open at once, so that a sync that someone asks for never waits behind a whole campus


def open_job(site: Site, course: Course | None) -> SyncJob:
    """A job that will read Moodle after this call: it is still queued, or it will be followed by another."""
    while True:
        job, created = _get_or_create_open(site, course)
        if created or SyncJob.objects.filter(pk=job.pk, status__in=OPEN_STATUSES).update(again=True):
            return job


def schedule_due_jobs() -> list[int]:
    """Queue whatever has had no job for an interval. A failed job counts too, so that failure causes no tight loop."""
    since = timezone.now() - timedelta(minutes=settings.SYNC_MINUTES)
    recent = SyncJob.objects.filter(Q(status__in=OPEN_STATUSES) | Q(finished_at__gt=since))
    sites = [site for site, _ in connected_sites()]
    if not sites:
        return []
    due: list[tuple[Site, Course | None]] = [
        (site, None) for site in sites if not recent.filter(site=site, course=None).exists()
    ]
    room = max(0, MAX_SCHEDULED - SyncJob.objects.filter(status__in=OPEN_STATUSES).count())
    courses = Course.objects.filter(site__in=sites, enabled=True, moodle_id__isnull=False).select_related("site")
    waiting = courses.exclude(Exists(recent.filter(course=OuterRef("pk")))).order_by("synced_at")
    due += [(course.site, course) for course in waiting[:room]]
    return [job.pk for job, created in (_get_or_create_open(*subject) for subject in due) if created]


def next_queued_job() -> int | None:
    return SyncJob.objects.filter(status=Status.QUEUED).order_by("pk").values_list("pk", flat=True).first()


@transaction.atomic
def _get_or_create_open(site: Site, course: Course | None) -> tuple[SyncJob, bool]:
    return SyncJob.objects.filter(status__in=OPEN_STATUSES).get_or_create(site=site, course=course)
