"""When the course ends, and the report of each term that has."""

from datetime import datetime, time, timedelta
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.core.validators import MaxValueValidator, MinValueValidator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from console.frame.exports import csv_response
from console.frame.pages import CoursePage
from console.term.report_tables import tables_of
from orchestrator.models import Term
from orchestrator.tasks import request_sync
from orchestrator.term.ending import choose_end, has_ended
from orchestrator.term.report import FEWEST_STUDENTS, TermReport

_FARTHEST = timedelta(days=3650)


class EndForm(forms.Form):
    last_day = forms.DateField(label=_("Last day"), widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d"))

    def clean_last_day(self) -> datetime:
        """The last moment of that day."""
        day, today = self.cleaned_data["last_day"], timezone.localdate()
        MinValueValidator(today - _FARTHEST)(day)
        MaxValueValidator(today + _FARTHEST)(day)
        return timezone.make_aware(datetime.combine(day, time(23, 59, 59)))


class ReportPage(CoursePage):
    title = _("End and report")
    template_name = "console/term/report.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        terms = list(self.course.terms.all())
        wanted = [term for term in terms if str(term.pk) == self.request.GET.get("term")]
        # A report is about the whole class, of which a non-editing teacher may see only a group.
        shown = next(iter(wanted or terms), None) if self.may_edit else None
        last_day = self.course.ends_at and timezone.localdate(self.course.ends_at)
        own = {
            "form": EndForm(initial={"last_day": last_day}),
            "has_ended": has_ended(self.course),
            "current": next((term for term in terms if term.is_current), None),
            "retention_days": settings.RETENTION_DAYS,
            "terms": terms,
            "shown": shown,
            "tables": tables_of(TermReport.model_validate(shown.report)) if shown else [],
            "fewest": FEWEST_STUDENTS,
        }
        return super().get_context_data(**own | kwargs)

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        form = EndForm(request.POST)
        is_past = form.is_valid() and form.cleaned_data["last_day"] <= timezone.now()
        would_end = ("now" in request.POST or (is_past and "clear" not in request.POST)) and not has_ended(self.course)
        if would_end and "confirmed" not in request.POST:  # a slip would hide who is at risk until the next scoring
            return self.render_to_response(self.get_context_data(form=form, confirming=True))
        if "now" in request.POST:
            choose_end(self.course, timezone.now())
        elif "clear" in request.POST:
            choose_end(self.course, None)
            if self.course.moodle_id and self.course.enabled:
                request_sync(self.course)
        elif form.is_valid():
            choose_end(self.course, form.cleaned_data["last_day"])
        else:
            return self.render_to_response(self.get_context_data(form=form))
        messages.success(request, _("The course has ended.") if has_ended(self.course) else _("The course is open."))
        return redirect(request.path)


class ReportExport(CoursePage):
    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if not self.may_edit:
            raise PermissionDenied
        terms: dict[str, Term] = {str(term.pk): term for term in self.course.terms.all()}
        if (term := terms.get(request.GET.get("term", next(iter(terms), "")))) is None:
            raise Http404
        rows = [
            [table.title, row[0], measure, value]
            for table in tables_of(TermReport.model_validate(term.report))
            for row in table.rows
            for measure, value in zip(table.header[1:], row[1:], strict=True)
        ]
        header = [_("Part"), _("Subject"), _("Measure"), _("Value")]
        return csv_response(f"{self.course.code}-term-{timezone.localdate(term.ended_at)}", header, rows)
