"""LTI links and registrations, under Django's ordinary permissions, which teachers do not have."""

from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _
from unfold.widgets import UnfoldAdminTextInputWidget

from chat.lti.invitations import checked_addresses, issue_link
from chat.models import LtiInvitation, LtiRegistration
from console.frame.admins import ThemedAdmin


class InvitationForm(forms.ModelForm[LtiInvitation]):
    tutor_url = forms.CharField(
        label=_("The tutor's public address"),
        required=False,
        help_text=_("Empty: as in the site's last link."),
        widget=UnfoldAdminTextInputWidget,
    )
    platform_url = forms.CharField(
        label=_("Moodle's address"),
        required=False,
        help_text=_("Empty: the site's."),
        widget=UnfoldAdminTextInputWidget,
    )

    class Meta:
        model = LtiInvitation
        fields = ["site", "tutor_url", "platform_url"]

    def clean(self) -> dict[str, Any]:
        given = self.cleaned_data
        if self.errors:
            return given
        return given | checked_addresses(given["site"], given["tutor_url"], given["platform_url"])


@admin.register(LtiInvitation)
class InvitationAdmin(ThemedAdmin[LtiInvitation]):
    """Adding one shows its link; deleting one withdraws it."""

    form = InvitationForm
    list_display = ["platform_url", "site", "expires_at", "used"]

    def has_change_permission(self, request: HttpRequest, obj: LtiInvitation | None = None) -> bool:
        return False

    def save_model(self, request: HttpRequest, obj: LtiInvitation, form: InvitationForm, change: bool) -> None:
        link = issue_link(obj)
        advice = _("Copy this link now, as it is not shown again:")
        self.message_user(request, format_html("{} <code>{}</code>", advice, link))


@admin.register(LtiRegistration)
class RegistrationAdmin(ThemedAdmin[LtiRegistration]):
    """Deleting one stops its launches."""

    list_display = ["issuer", "site", "client_id", "deployment_id", "created_at"]
    readonly_fields = ["site", "issuer", "client_id", "deployment_id", "authorization_url", "key_set_url", "tutor_url"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: LtiRegistration | None = None) -> bool:
        return False
