"""Putting jobs in the database."""

from django.db import transaction

from courses.models import Course, Site
from orchestrator.models import Job
from storage.leases import OPEN_STATUSES, Status


def open_job(kind: Job.Kind, site: Site, course: Course | None) -> Job:
    """A job that will start after this call: it is still queued, or it will be followed by another."""
    while True:
        job, created = get_or_create_open(kind, site, course)
        if created or Job.objects.filter(pk=job.pk, status__in=OPEN_STATUSES).update(again=True):
            return job


def next_queued_job() -> int | None:
    return Job.objects.filter(status=Status.QUEUED).order_by("pk").values_list("pk", flat=True).first()


@transaction.atomic
def get_or_create_open(kind: Job.Kind, site: Site, course: Course | None) -> tuple[Job, bool]:
    return Job.objects.filter(status__in=OPEN_STATUSES).get_or_create(kind=kind, site=site, course=course)
