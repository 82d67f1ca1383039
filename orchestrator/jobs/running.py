"""One attempt at a job."""

import logging
import time
from collections.abc import Callable

from django.db import transaction
from django.utils import timezone

from courses.models import Course, Site
from orchestrator.charging import charging
from orchestrator.engine import Runner, Trace
from orchestrator.jobs.kinds import after, flow_of
from orchestrator.jobs.queueing import open_job
from orchestrator.jobs.report import JobFailed, Report, reason_for
from orchestrator.models import Job
from storage.leases import Lease, LeaseLost, Status, claim, requeue_overdue

logger = logging.getLogger(__name__)

MAX_ATTEMPTS = 3
JOBS_KEPT = 10  # of each kind, for each course
POLL_SECONDS = 0.5


def run_job(job_id: int, progress: Callable[[str], None] | None = None) -> None:
    """Do the job if it is still queued. Safe to call at any time. `progress` is for someone who waits for it."""
    job = Job.objects.select_related("site", "course").filter(pk=job_id, status=Status.QUEUED).first()
    with transaction.atomic():
        if job is None or (lease := claim(job)) is None:
            return
        lease.write(again=False)
    if job.course:
        job.course.site = job.site  # one object, so that every node sees whether the plugin was found
    report = Report(progress)
    runner = Runner(flow_of(job), heartbeat=lease.keep_alive)
    try:
        _commit(job, lease, report, runner.trace, _run(job, lease, report, runner))
    except LeaseLost:
        logger.warning("Attempt %d at job %d lost its lease", job.attempt, job.pk)
    except KeyboardInterrupt:
        runner.trace.steps[-1].error = LeaseLost()  # stops the node's thread, for which Python would wait
        raise


def sync_now(site: Site, course: Course | None, progress: Callable[[str], None] = lambda line: None) -> Job:
    return _run_now(Job.Kind.SYNC, site, course, progress)


def study_now(course: Course, progress: Callable[[str], None] = lambda line: None) -> Job:
    """Find the course's concepts and conflicts. What needs a chat model is left to a worker."""
    return _run_now(Job.Kind.STUDY, course.site, course, progress)


def refit_now(course: Course) -> Job:
    return _run_now(Job.Kind.TRACING, course.site, course, lambda line: None)


def risk_now(site: Site, course: Course | None) -> Job:
    """Score the course's students, planning their paths by rule, or without a course refit the site's model."""
    return _run_now(Job.Kind.RISK, site, course, lambda line: None)


def _run_now(kind: Job.Kind, site: Site, course: Course | None, progress: Callable[[str], None]) -> Job:
    """Return a finished job that started after this call, whether this process did it or a worker."""
    while True:
        job = open_job(kind, site, course)
        is_fresh = job.status == Status.QUEUED
        if not is_fresh:
            progress("Waiting for a worker that is busy with the same thing.")
        while True:
            run_job(job.pk, progress)
            job.refresh_from_db()
            if not job.is_open:
                break
            time.sleep(POLL_SECONDS)
            requeue_overdue(Job)
        if is_fresh:
            return job


def _run(job: Job, lease: Lease, report: Report, runner: Runner) -> str:
    """Why it stopped early, if it did."""
    try:
        if job.attempt > MAX_ATTEMPTS:  # one of the course's files may be what kills them
            raise JobFailed(f"{MAX_ATTEMPTS} workers stopped during this job.")
        with charging(job.course):
            runner.run(site=job.site, course=job.course, report=report, lease=lease)
    except LeaseLost:
        raise
    except Exception as error:
        return reason_for(error)
    return ""


@transaction.atomic
def _commit(job: Job, lease: Lease, report: Report, trace: Trace, failure: str) -> None:
    failures = [failure, *report.gaps] if failure else report.gaps
    lease.finish(
        Status.FAILED if failures else Status.DONE,
        finished_at=timezone.now(),
        result=failures[0] if failures else report.summary,
        steps=trace.metadata(),
        contents=trace.contents(),
    )
    Job.objects.filter(pk=job.pk, keeps_contents=False).update(contents="")
    after(job, failures, report)
    if Job.objects.filter(pk=job.pk, again=True).exists():
        open_job(Job.Kind(job.kind), job.site, job.course)
    history = Job.objects.filter(kind=job.kind, site=job.site, course=job.course)
    history.exclude(pk__in=list(history.order_by("-pk").values_list("pk", flat=True)[:JOBS_KEPT])).delete()
