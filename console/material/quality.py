"""The quality check: one button, and its result beside the one before."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from console.frame.exports import csv_response
from console.frame.pages import CoursePage
from console.material.findings import Findings, fault_of
from courses.access import student_clearance
from orchestrator import tasks
from orchestrator.models import Job
from storage.leases import OPEN_STATUSES

FAILURES_SHOWN = 25


class QualityPage(CoursePage):
    template_name = "console/material/quality.html"
    title = _("Quality check")

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        latest, previous, *_rest = [*map(Findings, self.course.quality_checks.order_by("-pk")[:2]), None, None]
        failed = latest.failed if latest else []
        audiences = self.course.documents.values_list("audience", flat=True).distinct()
        return super().get_context_data(
            job=self.course.jobs.filter(kind=Job.Kind.QUALITY).defer("contents", "steps").order_by("pk").last(),
            has_material=any(map(student_clearance(self.course).admits, audiences)),
            latest=latest,
            previous=previous,
            figures=latest.figures(previous) if latest else [],
            failed=failed[:FAILURES_SHOWN],
            more_failed=len(failed[FAILURES_SHOWN:]),
        )

    def post(self, request: HttpRequest) -> HttpResponse:
        """A second press would cost a second check."""
        if not self.course.jobs.filter(kind=Job.Kind.QUALITY, status__in=OPEN_STATUSES).exists():
            tasks.request_job(Job.Kind.QUALITY, self.course)
        return redirect(request.path)


class QualityExport(CoursePage):
    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if (check := self.course.quality_checks.order_by("pk").last()) is None:
            raise Http404
        tested = {"retrieval": _("Search"), "answers": _("Answer")}
        header = [_("Tested"), _("Question"), _("What went wrong"), _("Where the answer is"), _("Found"), _("Answer")]
        rows = (
            (
                tested[subject],
                trial.question,
                fault_of(trial),
                " | ".join(trial.expected),
                " | ".join(trial.found),
                trial.answer,
            )
            for subject, trial in Findings(check).trials
        )
        return csv_response("quality", header, rows)
