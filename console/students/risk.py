"""Students who may fail or leave, and what a teacher does about it."""

from datetime import timedelta
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.template.loader import render_to_string
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from console.students.named import NamedRowsAdmin
from console.students.weeks import model_note, reasons_of
from learners.models import AlertAction, RiskAlert
from learners.risk import alerts
from learners.risk.gathering import permitted_students

SNOOZE = timedelta(weeks=1)
_CONTACTS = (AlertAction.Kind.MESSAGE, AlertAction.Kind.CONTACT)


class ShowingFilter(admin.SimpleListFilter):
    title, parameter_name = _("State"), "showing"

    def lookups(self, request: HttpRequest, model_admin: object) -> list[tuple[str, Any]]:
        return [("snoozed", _("Snoozed")), ("closed", _("Closed or dismissed"))]

    def choices(self, changelist: Any) -> Any:
        default, *others = super().choices(changelist)
        return [{**default, "display": _("To look at")}, *others]

    def queryset(self, request: HttpRequest, queryset: Any) -> Any:
        if self.value() == "closed":
            return queryset.exclude(state=RiskAlert.State.OPEN)
        if self.value() == "snoozed":
            return queryset.open().filter(snoozed_until__gt=timezone.localdate())
        return queryset.awake()


@admin.register(RiskAlert)
class AlertAdmin(NamedRowsAdmin[RiskAlert]):
    change_list_template = "console/risk/list.html"
    list_display = ["student", "chance", "why", "standing", "act"]
    list_filter = [ShowingFilter]
    ordering = ["-risk", "pk"]
    assistants_may_edit = True

    def get_queryset(self, request: HttpRequest) -> QuerySet[RiskAlert]:
        rows = super().get_queryset(request).filter(enrolment__in=permitted_students().filter(active=True))
        return rows.prefetch_related("actions")

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"title": _("Students at risk"), "model_note": model_note(request)})

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        if (alert := self.get_object(request, object_id)) is None:
            raise Http404
        if request.method == "POST":
            try:
                return HttpResponseRedirect(self._act(request, alert))
            except alerts.CannotAct as refusal:
                self.message_user(request, str(refusal), messages.ERROR)
                return HttpResponseRedirect(request.path)
        course = alert.enrolment.course
        context = {
            "title": alert.enrolment.person.display_name,
            "alert": alert,
            "weeks": alert.enrolment.risk_estimates.order_by("-week"),
            "log": alert.actions.select_related("by__person"),
            "suggestion": render_to_string(f"console/risk/message.{course.language}.txt", {"alert": alert}).strip(),
            "can_message": alerts.message_url(alert.enrolment) is not None,
            "can_restore": alerts.can_restore(alert),
            "snooze_until": timezone.localdate() + SNOOZE,
            "model_note": model_note(request),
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
                raise alerts.CannotAct(_("Give the date as year-month-day.")) from None
            alerts.snooze(alert, by, until)
        elif action == AlertAction.Kind.DISMISS:
            alerts.dismiss(alert, by)
        elif action == AlertAction.Kind.RESTORE:
            alerts.restore(alert, by)
        else:
            raise alerts.CannotAct(_("That cannot be done with this alert."))
        self.message_user(request, f"{AlertAction.Kind(action).label}: {alert.enrolment.person.display_name}.")
        return reverse("admin:learners_riskalert_changelist")

    @admin.display(description=_("Risk"), ordering="risk")
    def chance(self, alert: RiskAlert) -> str:
        return alert.percent

    @admin.display(description=_("Main reasons"))
    def why(self, alert: RiskAlert) -> str:
        return reasons_of(alert)

    @admin.display(description=_("State"))
    def standing(self, alert: RiskAlert) -> str:
        if alert.is_snoozed and alert.snoozed_until:
            return _("Snoozed until %(day)s") % {"day": date_format(alert.snoozed_until)}
        if not alert.is_open:
            return alert.get_state_display()
        if contact := next((action for action in alert.actions.all() if action.kind in _CONTACTS), None):
            return _("Contacted on %(day)s") % {"day": date_format(timezone.localdate(contact.at))}
        return str(_("Not contacted"))

    @admin.display(description="")
    def act(self, alert: RiskAlert) -> str:
        page = reverse("admin:learners_riskalert_change", args=[alert.pk])
        label = _("Follow up") if alert.is_open else _("Details")
        return format_html('<a class="press small" href="{}">{}</a>', page, label)
