"""Pages under Django's ordinary permissions, which teachers do not have."""

from typing import Any

from django import forms
from django.contrib import admin
from django.db import models
from django.http import HttpRequest

from courses.models import AccessToken, Enrolment, Site


class KeptSecret(forms.CharField):
    """Never shown again. Left empty, it keeps its value."""

    widget = forms.PasswordInput(attrs={"autocomplete": "new-password"})

    def __init__(self) -> None:
        super().__init__(required=False, help_text="Leave empty to keep the current one.")


class SiteForm(forms.ModelForm[Site]):
    records_token = KeptSecret()
    content_token = KeptSecret()

    def clean(self) -> dict[str, Any]:
        # A token belongs to its Moodle, and must not follow a changed address to another host.
        if "moodle_url" not in self.changed_data:
            for name in ("records_token", "content_token"):
                self.cleaned_data[name] = self.cleaned_data.get(name) or getattr(self.instance, name)
        return super().clean() or {}


@admin.register(Site)
class SiteAdmin(admin.ModelAdmin[Site]):
    form = SiteForm
    formfield_overrides = {models.URLField: {"assume_scheme": "https"}}
    list_display = ["name", "slug", "time_zone", "moodle_url", "has_plugin"]


@admin.register(Enrolment)
class EnrolmentAdmin(admin.ModelAdmin[Enrolment]):
    list_display = ["person", "course", "role", "active"]
    list_filter = ["course", "role", "active"]
    search_fields = ["person__username"]
    readonly_fields = ["person", "course"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False


@admin.register(AccessToken)
class AccessTokenAdmin(admin.ModelAdmin[AccessToken]):
    list_display = ["enrolment", "created_at", "expires_at", "revoked"]
    list_select_related = ["enrolment__person", "enrolment__course"]
    search_fields = ["enrolment__person__username"]
    readonly_fields = ["enrolment"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False
