"""The class's risk, week by week."""

from datetime import date
from typing import Any

from django.contrib import admin
from django.db.models import Count, F, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.formats import date_format
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from console.frame.access import current_course
from console.frame.exports import csv_response
from console.frame.pages import CoursePage
from console.students.listing import roster
from console.students.named import NamedRowsAdmin
from learners.models import RiskEstimate
from learners.models.risk import Explained
from learners.risk.gathering import permitted_students
from learners.risk.model import ALERT_ABOVE
from learners.risk.refitting import own_model


def reasons_of(row: Explained) -> str:
    lines = format_html_join("", "<div>{}</div>", ((reason,) for reason in row.worded_reasons))
    return format_html("<div>{}</div>", lines)  # or a phone would set them side by side


def model_note(request: HttpRequest) -> str:
    if (course := current_course(request)) and own_model(course.site):
        return gettext(
            "It rests on submissions, lateness, scores, activity and mastery, as in this site’s past courses."
        )
    return gettext(
        "It rests on submissions, lateness and scores, as among students of the Open University (OULAD), "
        "so trust its ranking more than its percentages."
    )


class WeekFilter(admin.SimpleListFilter):
    title, parameter_name = _("week of"), "week"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        weeks = model_admin.get_queryset(request).order_by("-week").values_list("week", flat=True).distinct()
        return [(week.isoformat(), date_format(week)) for week in weeks]

    def value(self) -> str | None:
        """The latest week, unless another is chosen."""
        weeks, chosen = [week for week, _label in self.lookup_choices], super().value()
        return chosen if chosen in weeks else next(iter(weeks), None)

    def choices(self, changelist: Any) -> Any:
        return list(super().choices(changelist))[1:]

    def queryset(self, request: HttpRequest, queryset: Any) -> Any:
        return queryset.filter(week=self.value())


@admin.register(RiskEstimate)
class EstimateAdmin(NamedRowsAdmin[RiskEstimate]):
    change_list_template = "console/students/weeks.html"
    list_display = fields = readonly_fields = ("student", "week", "chance", "why")
    list_filter = [WeekFilter]
    ordering = [F("risk").desc(nulls_last=True)]

    def get_queryset(self, request: HttpRequest) -> QuerySet[RiskEstimate]:
        return super().get_queryset(request).filter(enrolment__in=permitted_students())

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        by_week = self.get_queryset(request).order_by("week").values_list("week")
        counts = list(by_week.annotate(high=Count("pk", filter=Q(risk__gt=ALERT_ABOVE)), scored=Count("risk")))
        context = {"title": _("Risk by week"), "model_note": model_note(request), "bars": _bars(counts)}
        return super().changelist_view(request, context)

    @admin.display(description=_("Risk"), ordering="risk")
    def chance(self, estimate: RiskEstimate) -> str:
        return estimate.percent

    @admin.display(description=_("Main reasons"))
    def why(self, estimate: RiskEstimate) -> str:
        return reasons_of(estimate)


def _bars(counts: list[tuple[date, int, int]]) -> list[dict[str, object]]:
    tallest = max((high for _week, high, _scored in counts), default=0) or 1
    return [
        {"week": week, "high": high, "scored": scored, "height": 100 * high // tallest} for week, high, scored in counts
    ]


class RiskExport(CoursePage):
    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        students = {each.pk: each for each in roster(self.students.filter(pk__in=permitted_students()))}
        rows = (
            [
                (who := students[each.enrolment_id]).name,
                who.username,
                each.week,
                each.risk,
                " ".join(each.worded_reasons),
            ]
            for each in RiskEstimate.objects.filter(enrolment__in=list(students)).order_by("-week", "enrolment")
        )
        header = [_("Student"), _("Username"), _("Week of"), _("Risk"), _("Main reasons")]
        return csv_response(f"{self.course.code}-risk", header, rows)
