"""One attempt at a sync job."""

import logging
import time
from collections.abc import Callable

from django.db import transaction
from django.utils import timezone

from courses.models import Course, Site
from orchestrator.engine import Runner, Trace
from orchestrator.models import SyncJob
from orchestrator.sync.flow import COURSE_SYNC, SITE_SYNC
from orchestrator.sync.jobs import open_job
from orchestrator.sync.report import Report, SyncFailed, reason_for
from storage.leases import Lease, LeaseLost, Status, claim, requeue_overdue

logger = logging.getLogger(__name__)

MAX_ATTEMPTS = 3
JOBS_KEPT = 10  # for each course
POLL_SECONDS = 0.5


def run_sync(job_id: int, progress: Callable[[str], None] = lambda line: None) -> None:
    """Do the job if it is still queued. Safe to call at any time."""
    job = SyncJob.objects.select_related("site", "course").filter(pk=job_id, status=Status.QUEUED).first()
    with transaction.atomic():
        if job is None or (lease := claim(job)) is None:
            return
        lease.write(again=False)
    if job.course:
        job.course.site = job.site  # one object, so that every node sees whether the plugin was found
    report = Report(progress)
    runner = Runner(COURSE_SYNC if job.course else SITE_SYNC, heartbeat=lease.keep_alive)
    try:
        _commit(job, lease, report, runner.trace, _run(job, lease, report, runner))
    except LeaseLost:
        logger.warning("Attempt %d at sync %d lost its lease", job.attempt, job.pk)
    except KeyboardInterrupt:
        runner.trace.steps[-1].error = LeaseLost()  # stops the node's thread, for which Python would wait
        raise


def sync_now(site: Site, course: Course | None, progress: Callable[[str], None] = lambda line: None) -> SyncJob:
    """Return a finished job that started after this call, whether this process did it or a worker."""
    while True:
        job = open_job(site, course)
        is_fresh = job.status == Status.QUEUED
        if not is_fresh:
            progress("Waiting for a sync that is already running.")
        while True:
            run_sync(job.pk, progress)
            job.refresh_from_db()
            if not job.is_open:
                break
            time.sleep(POLL_SECONDS)
            requeue_overdue(SyncJob)
        if is_fresh:
            return job


def _run(job: SyncJob, lease: Lease, report: Report, runner: Runner) -> str:
    """Why it stopped early, if it did."""
    try:
        if job.attempt > MAX_ATTEMPTS:  # one of the course's files may be what kills them
            raise SyncFailed(f"{MAX_ATTEMPTS} workers stopped during this sync.")
        runner.run(site=job.site, course=job.course, report=report, lease=lease)
    except LeaseLost:
        raise
    except Exception as error:
        return reason_for(error)
    return ""


@transaction.atomic
def _commit(job: SyncJob, lease: Lease, report: Report, trace: Trace, failure: str) -> None:
    now = timezone.now()
    failures = [failure, *report.gaps] if failure else report.gaps
    lease.finish(
        Status.FAILED if failures else Status.DONE,
        finished_at=now,
        result=failures[0] if failures else report.summary,
        steps=trace.metadata(),
        contents=trace.contents(),
    )
    if job.course:
        whole = {} if failures else {"synced_at": now}
        Course.objects.filter(pk=job.course.pk).update(sync_problems="\n".join(failures + report.notes), **whole)
    if SyncJob.objects.filter(pk=job.pk, again=True).exists():
        open_job(job.site, job.course)
    history = SyncJob.objects.filter(site=job.site, course=job.course)
    history.exclude(pk__in=list(history.order_by("-pk").values_list("pk", flat=True)[:JOBS_KEPT])).delete()
