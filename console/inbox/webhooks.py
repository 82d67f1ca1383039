"""The addresses that are told of hand-offs and alerts. Only operators reach these pages."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.utils.translation import gettext_lazy as _
from unfold.widgets import UnfoldAdminCheckboxSelectMultipleWidget, UnfoldAdminTextInputWidget

from console.frame.access import is_operator
from console.frame.admins import ThemedAdmin
from courses.models.site import new_webhook_secret
from orchestrator.models import Webhook
from orchestrator.models.webhooks import Event
from orchestrator.notices.announcing import queue_event

RECENT = 20


class WebhookForm(forms.ModelForm[Webhook]):
    address = forms.CharField(
        label=_("Address"),
        max_length=2000,
        widget=UnfoldAdminTextInputWidget,
        help_text=_("Such as the production URL of an n8n Webhook node. Redirects are not followed."),
    )
    events = forms.MultipleChoiceField(
        label=_("Events"),
        choices=[(event.value, event.label) for event in Event if event != Event.TEST],
        widget=UnfoldAdminCheckboxSelectMultipleWidget,
        help_text=_("Each carries ids and a link to the console, and no student’s name or words."),
    )


@admin.register(Webhook)
class WebhookAdmin(ThemedAdmin[Webhook]):
    form = WebhookForm
    fields = ["name", "site", "address", "events", "active"]
    list_display = ["name", "site", "announces", "active"]
    list_select_related = ["site"]
    change_form_after_template = "console/inbox/deliveries.html"

    def has_module_permission(self, request: HttpRequest, obj: Webhook | None = None) -> bool:
        return is_operator(request)

    has_view_permission = has_add_permission = has_change_permission = has_delete_permission = has_module_permission

    def get_readonly_fields(self, request: HttpRequest, obj: Webhook | None = None) -> list[str]:
        return ["site"] if obj else []

    @admin.display(description=_("Events"))
    def announces(self, webhook: Webhook) -> str:
        return ", ".join(webhook.events)

    def render_change_form(self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any) -> Any:
        if webhook := context["original"]:
            context["deliveries"] = webhook.deliveries.select_related("outbox").order_by("-outbox")[:RECENT]
        return super().render_change_form(request, context | {"public_url": settings.PUBLIC_URL}, *args, **kwargs)

    def response_add(self, request: HttpRequest, obj: Webhook, post_url_continue: str | None = None) -> HttpResponse:
        return self._show_secret(request, obj)

    def response_change(self, request: HttpRequest, obj: Webhook) -> HttpResponse:
        if "_new_secret" in request.POST:
            obj.secret = new_webhook_secret()
            obj.save(update_fields=["secret"])
            return self._show_secret(request, obj)
        if "_test" in request.POST:
            queue_event(obj, Event.TEST, {})
            self.message_user(request, _("A test event is queued. Reload this page to see how it went."))
            return redirect(request.path)
        response: HttpResponse = super().response_change(request, obj)
        return response

    def _show_secret(self, request: HttpRequest, webhook: Webhook) -> HttpResponse:
        """In the response itself, since a message would pass through a cookie."""
        context = self.admin_site.each_context(request) | {"title": _("Copy the signing secret"), "webhook": webhook}
        return TemplateResponse(request, "console/inbox/secret.html", context)
