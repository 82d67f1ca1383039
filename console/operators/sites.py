"""Pages under Django's ordinary permissions, which teachers do not have."""

from typing import Any

from django import forms
from django.contrib import admin
from django.db import models
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise
from unfold.widgets import UnfoldAdminFileFieldWidget, UnfoldAdminPasswordWidget, UnfoldBooleanSwitchWidget

from chat.branding import branding_of
from console.frame.admins import Row, ThemedAdmin
from courses.logos import MAX_MEGABYTES, redrawn, set_logo
from courses.models import AccessToken, Enrolment, Logo, ModelPrice, Site
from courses.spending import budget_of, spent_this_month


class KeptSecret(forms.CharField):
    """Never shown again. Left empty, it keeps its value."""

    widget = UnfoldAdminPasswordWidget(attrs={"autocomplete": "new-password"})

    def __init__(self, label: StrOrPromise) -> None:
        super().__init__(label=label, required=False, help_text=_("Leave empty to keep the current one."))


class SiteForm(forms.ModelForm[Site]):
    records_token = KeptSecret(_("Records token"))
    content_token = KeptSecret(_("Content token"))
    new_logo = forms.FileField(
        label=_("New logo"),
        required=False,
        widget=UnfoldAdminFileFieldWidget(attrs={"accept": "image/png,image/jpeg,image/webp,image/gif"}),
        help_text=format_lazy(
            _("PNG, JPEG, WebP or GIF, up to {most} MB. It is shown on white in both themes."), most=MAX_MEGABYTES
        ),
    )
    remove_logo = forms.BooleanField(label=_("Remove logo"), required=False, widget=UnfoldBooleanSwitchWidget)

    def clean_new_logo(self) -> bytes | None:
        upload = self.cleaned_data["new_logo"]
        return redrawn(upload) if upload else None

    def clean(self) -> dict[str, Any]:
        # A token belongs to its Moodle, and must not follow a changed address to another host.
        if "moodle_url" not in self.changed_data:
            for name in ("records_token", "content_token"):
                self.cleaned_data[name] = self.cleaned_data.get(name) or getattr(self.instance, name)
        return super().clean() or {}


@admin.register(Site)
class SiteAdmin(ThemedAdmin[Site]):
    form = SiteForm
    formfield_overrides = {models.URLField: {"assume_scheme": "https"}}
    list_display = ["name", "slug", "time_zone", "moodle_url", "has_plugin"]
    readonly_fields = ["current_logo", "spending"]

    def has_delete_permission(self, request: HttpRequest, obj: Site | None = None) -> bool:
        """It would take every course and person with it, after listing them all on one page."""
        return False

    def get_fieldsets(self, request: HttpRequest, obj: Site | None = None) -> Any:
        look = ["colour", "current_logo", "new_logo", "remove_logo"]
        limits = ["messages_per_day", "messages_per_minute", "currency", "monthly_cap", "spending"]
        others = [name for name in self.get_fields(request, obj) if name not in look + limits]
        return [
            (None, {"fields": others}),
            (_("Limits and spending"), {"fields": limits}),
            (_("How the chat looks"), {"fields": look}),
        ]

    @admin.display(description=_("Spent this month"))
    def spending(self, site: Site) -> str:
        if not site.pk:
            return "-"
        figures = {
            "spent": spent_this_month(site),
            "currency": site.currency,
            "has_prices": ModelPrice.objects.exists(),
        }
        warning = render_to_string("console/setup/site_budget.html", {"site_budget": budget_of(site)})
        return render_to_string("console/setup/spending.html", figures) + warning

    @admin.display(description=_("Logo"))
    def current_logo(self, site: Site) -> str:
        address = site.pk and branding_of(site)["logo"]
        return format_html('<img src="{}" alt="{}" height="48">', address, site.name) if address else "-"

    def save_model(self, request: HttpRequest, site: Site, form: SiteForm, change: bool) -> None:
        super().save_model(request, site, form, change)
        if webp := form.cleaned_data["new_logo"]:
            set_logo(site, webp)
        elif form.cleaned_data["remove_logo"]:
            Logo.objects.filter(site=site).delete()


class ByUsernameAdmin(ThemedAdmin[Row]):
    """An encrypted username is found only whole, with any spaces in it."""

    search_help_text = _("A whole username")

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> tuple[Any, bool]:
        username = search_term.strip()
        return (queryset.filter(**{self.search_fields[0]: username}) if username else queryset), False


@admin.register(Enrolment)
class EnrolmentAdmin(ByUsernameAdmin[Enrolment]):
    list_display = ["person", "course", "role", "active"]
    list_filter = ["course", "role", "active"]
    list_select_related = ["person", "course"]
    ordering = ["-pk"]
    search_fields = ["person__username"]
    readonly_fields = ["person", "course"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False


@admin.register(AccessToken)
class AccessTokenAdmin(ByUsernameAdmin[AccessToken]):
    list_display = ["enrolment", "created_at", "expires_at", "revoked"]
    list_select_related = ["enrolment__person", "enrolment__course"]
    search_fields = ["enrolment__person__username"]
    readonly_fields = ["enrolment"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False
