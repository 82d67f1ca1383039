"""What each kind of job runs, and what follows it."""

from django.utils import timezone

from courses.models import Course
from orchestrator.engine import Flow
from orchestrator.jobs.quality import QUALITY
from orchestrator.jobs.queueing import open_job
from orchestrator.jobs.report import Report
from orchestrator.jobs.tools import TOOLS
from orchestrator.jobs.uploads import UPLOADS
from orchestrator.models import Job
from orchestrator.privacy.flow import RETENTION
from orchestrator.risk import RISK, RISK_REFIT
from orchestrator.study import STUDY
from orchestrator.sync.flow import ACTIVITY_SYNC, COURSE_SYNC, SITE_SYNC
from orchestrator.term.choices import apply_to_activities
from orchestrator.term.flow import TERM
from orchestrator.tracing import TRACING

_FLOWS = {
    Job.Kind.SYNC: COURSE_SYNC,
    Job.Kind.ACTIVITY: ACTIVITY_SYNC,
    Job.Kind.STUDY: STUDY,
    Job.Kind.TRACING: TRACING,
    Job.Kind.RISK: RISK,
    Job.Kind.UPLOADS: UPLOADS,
    Job.Kind.QUALITY: QUALITY,
    Job.Kind.TERM: TERM,
}
_SITE_FLOWS = {
    Job.Kind.SYNC: SITE_SYNC,
    Job.Kind.RISK: RISK_REFIT,
    Job.Kind.TOOLS: TOOLS,
    Job.Kind.RETENTION: RETENTION,
}


def flow_of(job: Job) -> Flow:
    return (_FLOWS if job.course else _SITE_FLOWS)[Job.Kind(job.kind)]


def after(job: Job, failures: list[str], report: Report) -> None:
    """Runs in the transaction that ends the job."""
    if job.kind == Job.Kind.UPLOADS:
        open_job(Job.Kind.STUDY, job.site, job.course)
    if job.kind == Job.Kind.SYNC and job.course:
        apply_to_activities(job.course)
        whole = {} if failures else {"synced_at": timezone.now()}
        Course.objects.filter(pk=job.course.pk).update(sync_problems="\n".join(failures + report.notes), **whole)
        if any(report.counts[change] for change in ("added", "replaced", "removed")):
            open_job(Job.Kind.STUDY, job.site, job.course)
