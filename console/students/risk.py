"""Students who may fail or leave, and what a teacher does about it."""

from datetime import timedelta
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import F, QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html_join

from console.frame.access import courses_of
from console.frame.admins import CourseScopedAdmin, OwnCourseFilter
from courses.models import Site
from learners.models import AlertAction, RiskAlert, RiskEstimate
from learners.risk import alerts
from learners.risk.gathering import permitted_students
from learners.risk.refitting import model_in_use

SNOOZE = timedelta(weeks=1)
_CONTACTS = (AlertAction.Kind.MESSAGE, AlertAction.Kind.CONTACT)


class ShowingFilter(admin.SimpleListFilter):
    title, parameter_name = "state", "showing"

    def lookups(self, request: HttpRequest, model_admin: object) -> list[tuple[str, str]]:
        return [("snoozed", "Snoozed"), ("closed", "Closed or dismissed")]

    def choices(self, changelist: Any) -> Any:
        default, *others = super().choices(changelist)
        return [{**default, "display": "To look at"}, *others]

    def queryset(self, request: HttpRequest, queryset: Any) -> Any:
        if self.value() == "closed":
            return queryset.exclude(state=RiskAlert.State.OPEN)
        if self.value() == "snoozed":
            return queryset.open().filter(snoozed_until__gt=timezone.localdate())
        return queryset.awake()


@admin.register(RiskAlert)
class AlertAdmin(CourseScopedAdmin[RiskAlert]):
    change_list_template = "console/risk/list.html"
    list_display = ["student", "chance", "why", "standing", "act"]
    list_filter = [ShowingFilter, ("enrolment__course", OwnCourseFilter)]
    search_fields = ["enrolment__person__username"]
    ordering = ["-risk", "pk"]
    show_facets = admin.ShowFacets.NEVER
    show_full_result_count = False

    def get_queryset(self, request: HttpRequest) -> QuerySet[RiskAlert]:
        rows = alerts.alerts_in(courses_of(request))
        return rows.select_related("enrolment__person", "enrolment__course__site").prefetch_related("actions")

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, _heading(request, "Students at risk"))

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        alert = get_object_or_404(self.get_queryset(request), pk=object_id if object_id.isdecimal() else 0)
        if request.method == "POST":
            try:
                return HttpResponseRedirect(self._act(request, alert))
            except alerts.CannotAct as refusal:
                self.message_user(request, str(refusal), messages.ERROR)
                return HttpResponseRedirect(request.path)
        course = alert.enrolment.course
        context = {
            "title": str(alert),
            "alert": alert,
            "weeks": alert.enrolment.risk_estimates.order_by("-week"),
            "log": alert.actions.select_related("by__person"),
            "suggestion": render_to_string(f"console/risk/message.{course.language}.txt", {"alert": alert}).strip(),
            "can_message": alerts.message_url(alert.enrolment) is not None,
            "can_restore": alerts.can_restore(alert),
            "snooze_until": timezone.localdate() + SNOOZE,
            "model": model_in_use(course.site),
        }
        return TemplateResponse(request, "console/risk/alert.html", self.admin_site.each_context(request) | context)

    def _act(self, request: HttpRequest, alert: RiskAlert) -> str:
        """Where to go next."""
        action, by = request.POST.get("action"), request.user.pk
        if action == AlertAction.Kind.MESSAGE and (url := alerts.message_url(alert.enrolment)):
            alerts.note_contact(alert, by, through_moodle=True)
            return url
        if action == AlertAction.Kind.CONTACT:
            alerts.note_contact(alert, by, through_moodle=False)
        elif action == AlertAction.Kind.SNOOZE:
            try:
                until = forms.DateField(input_formats=["%Y-%m-%d"]).clean(request.POST.get("until"))
            except forms.ValidationError:
                raise alerts.CannotAct("Give the date as year-month-day.") from None
            alerts.snooze(alert, by, until)
        elif action == AlertAction.Kind.DISMISS:
            alerts.dismiss(alert, by)
        elif action == AlertAction.Kind.RESTORE:
            alerts.restore(alert, by)
        else:
            raise alerts.CannotAct("That cannot be done with this alert.")
        self.message_user(request, f"{AlertAction.Kind(action).label}: {alert}.")
        return reverse("admin:learners_riskalert_changelist")

    @admin.display(ordering="enrolment__person__username")
    def student(self, alert: RiskAlert) -> str:
        return str(alert)

    @admin.display(description="risk", ordering="risk")
    def chance(self, alert: RiskAlert) -> str:
        return alert.percent

    @admin.display(description="main reasons")
    def why(self, alert: RiskAlert) -> str:
        return _lines(alert.reasons)

    @admin.display(description="state")
    def standing(self, alert: RiskAlert) -> str:
        if alert.is_snoozed:
            return f"Snoozed until {alert.snoozed_until}"
        if not alert.is_open:
            return alert.get_state_display()
        contact = next((action for action in alert.actions.all() if action.kind in _CONTACTS), None)
        return f"Contacted on {timezone.localdate(contact.at)}" if contact else "Not contacted"

    @admin.display(description="")
    def act(self, alert: RiskAlert) -> str:
        page = reverse("admin:learners_riskalert_change", args=[alert.pk])
        links = [(page, name.lower(), name) for name in ("Contact", "Snooze", "Dismiss") if alert.is_open]
        return format_html_join(" · ", '<a href="{}#{}">{}</a>', links)


@admin.register(RiskEstimate)
class EstimateAdmin(CourseScopedAdmin[RiskEstimate]):
    course_path = "enrolment__course"
    change_list_template = "console/risk/list.html"
    list_display = ["enrolment", "week", "chance", "why"]
    list_filter = [("enrolment__course", OwnCourseFilter)]
    list_select_related = ["enrolment__person", "enrolment__course"]
    search_fields = ["enrolment__person__username"]
    date_hierarchy = "week"
    ordering = ["-week", F("risk").desc(nulls_last=True)]
    readonly_fields = ["enrolment", "week", "chance", "why", "by_own_model"]
    fields = [*readonly_fields]

    def get_queryset(self, request: HttpRequest) -> QuerySet[RiskEstimate]:
        return super().get_queryset(request).filter(enrolment__in=permitted_students())

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, _heading(request, "Risk by week"))

    @admin.display(description="risk", ordering="risk")
    def chance(self, estimate: RiskEstimate) -> str:
        return estimate.percent

    @admin.display(description="main reasons")
    def why(self, estimate: RiskEstimate) -> str:
        return _lines(estimate.reasons)


def _heading(request: HttpRequest, title: str) -> dict[str, Any]:
    sites = Site.objects.filter(courses__in=courses_of(request)).distinct()
    return {"title": title, "models": {site: model_in_use(site) for site in sites}}


def _lines(text: str) -> str:
    return format_html_join("", "<div>{}</div>", ((line,) for line in text.splitlines()))
