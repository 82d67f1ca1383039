"""How the reading of a course's material stands."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from console.material.wording import refusal
from courses.models import Course
from knowledge.models import Document, Upload
from orchestrator.models import Job
from storage.leases import Status

_KINDS = (Job.Kind.UPLOADS, Job.Kind.SYNC, Job.Kind.STUDY)


@dataclass(frozen=True)
class Indexing:
    under_way: list[Job]
    failed: list[Job]  # the latest of their kind
    waiting: list[Upload]
    refused: list[tuple[Upload, str]]

    @property
    def signature(self) -> str:
        """Changes when the page is worth drawing again, and is empty when nothing is under way."""
        jobs = [f"{job.pk}:{job.status}" for job in self.under_way]
        return " ".join([*jobs, *(f"{upload.pk}:{upload.state}" for upload in self.waiting)])


def indexing_of(course: Course) -> Indexing:
    jobs = course.jobs.filter(kind__in=_KINDS).only("course", "kind", "status", "result").order_by("pk")
    latest = {job.kind: job for job in jobs}.values()
    uploads = list(course.uploads.exclude(state=Upload.State.READY).defer("data").order_by("name"))
    return Indexing(
        under_way=[job for job in latest if job.is_open],
        # A sync's problems are the course's own.
        failed=[job for job in latest if job.status == Status.FAILED and job.kind != Job.Kind.SYNC],
        waiting=[upload for upload in uploads if upload.state in Upload.UNFINISHED],
        refused=[(upload, refusal(upload.name, upload.problem)) for upload in uploads if upload.problem],
    )


def state_of(document: Document) -> tuple[str, str]:
    """In words, and the tone of its badge."""
    if document.is_excluded:
        return _("Excluded"), "bad"
    if not document.embedder_name:
        return _("Found by its words only, for now"), "accent"
    return (_("Ready, with parts left out"), "warning") if document.omissions else (_("Ready"), "good")
