"""The list of runs, and the routes to one run, its contents and its retry."""

from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Page, Paginator
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import URLPattern, path
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from console.frame.access import is_operator, students_of
from console.frame.admins import CourseScopedAdmin
from console.frame.exports import csv_response
from console.frame.reads import log_read
from console.policy import words
from console.runs import contents, page
from console.runs.drawing import duration
from console.runs.filters import TURN_FILTERS, OnlyFilter
from courses.models import Enrolment, StaffRead
from orchestrator.models import Run, Turn
from orchestrator.turns.retrying import CannotRetry, retry
from storage.fields import EncryptedTextField

MOST_EXPORTED = 5000
_PERSONAL = [f"turn__{field.name}" for field in Turn._meta.fields if isinstance(field, EncryptedTextField)]
_TONES = {Run.Status.DONE.value: "good", Run.Status.FAILED.value: "bad", Run.Status.ABANDONED.value: "warning"}


class IdsFirstPaginator(Paginator):  # type: ignore[type-arg]
    """A run is a wide row, so the database sorts bare ids and then fetches one page of them."""

    def page(self, number: int | str) -> "Page[Run]":
        found: Any = super().page(number)
        runs: Any = self.object_list
        found.object_list = runs.filter(pk__in=list(found.object_list.values_list("pk", flat=True)))
        return found  # type: ignore[no-any-return]


@admin.register(Run)
class RunAdmin(CourseScopedAdmin[Run]):
    course_path = "turn__enrolment__course"
    operators_list_all = True
    list_display = ["started_at", "kind", "way", "basis", "state", "took", "tokens"]
    list_per_page = 50
    list_before_template = "console/runs/about.html"
    paginator = IdsFirstPaginator
    ordering = ["-pk"]
    sortable_by = ["took"]
    actions = ["export"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Run]:
        runs = super().get_queryset(request)
        if not is_operator(request):
            seen = Q(pk__in=students_of(request).values("pk")) | Q(previewer__console_user=request.user.pk)
            runs = runs.filter(turn__enrolment__in=Enrolment.objects.filter(seen))
        return runs.select_related("turn__enrolment__course").defer("contents", "steps", *_PERSONAL)

    def get_list_display(self, request: HttpRequest) -> list[Any]:
        return [*self.list_display, *(["course"] if is_operator(request) else [])]

    def get_list_filter(self, request: HttpRequest) -> list[Any]:
        return [
            "status",
            OnlyFilter,
            "started_at",
            *TURN_FILTERS,
            *([self.course_path] if is_operator(request) else []),
        ]

    def get_urls(self) -> list[URLPattern]:
        view, name = self.admin_site.admin_view, "orchestrator_run"
        return [
            path("<path:object_id>/contents/<int:step>/", view(self.contents_view), name=f"{name}_contents"),
            path("<path:object_id>/retry/", view(require_POST(self.retry_view)), name=f"{name}_retry"),
            *super().get_urls(),
        ]

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        return self._draw(request, page.describe(request, self._run(request, object_id)))

    def contents_view(self, request: HttpRequest, object_id: str, step: int) -> HttpResponse:
        run = self._run(request, object_id)
        if not contents.may_open(request, run):
            raise PermissionDenied
        if step >= len(run.steps):
            raise Http404
        context = page.describe(request, run, chosen=step)
        if run.contents:
            if not context["is_own_preview"]:
                log_read(request, StaffRead.What.RUN, run.turn.conversation)
            context["contents"] = contents.contents_of(run, step)
        return self._draw(request, context)

    def retry_view(self, request: HttpRequest, object_id: str) -> HttpResponse:
        if not is_operator(request):
            raise PermissionDenied
        run = self._run(request, object_id)
        try:
            retry(run)
        except CannotRetry as obstacle:
            messages.warning(request, str(obstacle))
        else:
            self.log_change(request, run, str(_("Tried again.")))
            messages.success(
                request, _("The tutor is trying again. The reply will appear in the student’s conversation.")
            )
        return redirect("admin:orchestrator_run_change", run.pk)

    def _run(self, request: HttpRequest, object_id: str) -> Run:
        if not self.has_view_permission(request):
            raise PermissionDenied
        if (run := self.get_object(request, object_id)) is None:
            raise Http404
        return run

    def _draw(self, request: HttpRequest, context: dict[str, Any]) -> HttpResponse:
        return render(request, "console/runs/run.html", self.admin_site.each_context(request) | context)

    @admin.action(description=_("Download as CSV (at most 5,000)"))
    def export(self, request: HttpRequest, runs: QuerySet[Run]) -> HttpResponse:
        header = [_("When"), _("Kind of question"), _("Way of teaching"), _("Why this way"), _("Kind of reply")]
        rows = (
            [
                run.started_at,
                self.kind(run),
                self.way(run),
                self.basis(run),
                self.outcome(run),
                run.duration_ms,
                self.tokens(run),
            ]
            for run in runs[:MOST_EXPORTED]
        )
        return csv_response("runs", [*header, "ms", _("Tokens")], rows)

    @admin.display(description=_("Course"))
    def course(self, run: Run) -> str:
        return run.turn.enrolment.course.code

    @admin.display(description=_("Kind of question"))
    def kind(self, run: Run) -> str:
        return str(words.INTENTS.get(run.turn.intent, ""))

    @admin.display(description=_("Way of teaching"))
    def way(self, run: Run) -> str:
        return str(words.STRATEGIES.get(run.turn.strategy, ""))

    @admin.display(description=_("Why this way"))
    def basis(self, run: Run) -> str:
        return str(words.BASES.get(run.turn.basis, ""))

    def outcome(self, run: Run) -> str:
        return str(run.turn.get_outcome_display() if run.status == Run.Status.DONE else run.get_status_display())

    @admin.display(description=_("Kind of reply"))
    def state(self, run: Run) -> str:
        return format_html('<span class="badge {}">{}</span>', _TONES.get(run.status, ""), self.outcome(run))

    @admin.display(description=_("Time taken"), ordering="duration_ms")
    def took(self, run: Run) -> str:
        return "" if run.duration_ms is None else duration(run.duration_ms)

    @admin.display(description=_("Tokens"))
    def tokens(self, run: Run) -> int:
        return run.input_tokens + run.output_tokens
