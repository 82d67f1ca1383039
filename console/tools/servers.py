"""The operators' list of MCP servers, and each one's settings."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db import transaction
from django.db.models import Count, F, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from console.frame.access import is_operator
from console.frame.admins import ThemedAdmin
from console.tools.review import ReviewPage, check_now
from console.tools.server_form import CommandForm, ServerForm
from console.tools.words import state_of
from courses.models import Course, Site
from toolbox.consent import start_afresh
from toolbox.models import Tool, ToolServer
from toolbox.outside.commands import configured_commands
from toolbox.outside.discovery import register_commands

# With another identity argument, the old one would be the model's to fill in.
_APPROVED_FOR = {"address", "trust", "identity_argument"}
_LIMITS = (_("Limits and identity"), {"fields": ["timeout_seconds", "cache_minutes", "identity_argument"]})


def count_needing_attention(request: HttpRequest, course: Course) -> int:
    """A withdrawn tool, or one left unapproved beside others, is the operator's choice and does not count."""
    if not is_operator(request):
        return 0
    approved_once = Tool.objects.exclude(approved_digest="")
    changed = Q(pk__in=approved_once.exclude(approved_digest=F("digest")).values("server"))
    unread = Q(pk__in=Tool.objects.values("server")) & ~Q(pk__in=approved_once.values("server"))
    return ToolServer.objects.filter(~Q(problem="") | changed | unread, active=True).count()


@admin.register(ToolServer)
class ServerAdmin(ThemedAdmin[ToolServer]):
    change_list_template = "console/tools/servers.html"
    change_form_outer_before_template = "console/tools/above_settings.html"
    list_display = ["link", "state", "trust", "kind", "site"]
    list_display_links = None
    list_select_related = ["site"]
    ordering = ["name"]
    actions = None

    def has_module_permission(self, request: HttpRequest, obj: ToolServer | None = None) -> bool:
        return is_operator(request)

    has_view_permission = has_add_permission = has_change_permission = has_module_permission

    def has_delete_permission(self, request: HttpRequest, obj: ToolServer | None = None) -> bool:
        return is_operator(request) and not (obj and obj.is_command and obj.name in configured_commands())

    def get_urls(self) -> list[URLPattern]:
        review = self.admin_site.admin_view(ReviewPage.as_view())
        return [path("<int:object_id>/tools/", review, name="toolbox_toolserver_tools"), *super().get_urls()]

    def get_queryset(self, request: HttpRequest) -> QuerySet[ToolServer]:
        approved = Count("tools", filter=Q(tools__approved_digest=F("tools__digest")))
        return super().get_queryset(request).annotate(found=Count("tools"), approved=approved)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        """A command that was just configured need not wait for the job."""
        if is_operator(request) and configured_commands():
            for site in Site.objects.all():
                register_commands(site)
        response: HttpResponse = super().changelist_view(request, extra_context)
        return response

    def get_form(self, request: HttpRequest, obj: ToolServer | None = None, change: bool = False, **kwargs: Any) -> Any:
        kwargs["form"] = CommandForm if obj and obj.is_command else ServerForm
        return super().get_form(request, obj, change, **kwargs)

    def get_fieldsets(self, request: HttpRequest, obj: ToolServer | None = None) -> list[Any]:
        secret = ["token", "remove_token"] if obj and obj.token else ["token"]
        connection = [] if obj and obj.is_command else ["address", *secret]
        return [(None, {"fields": ["name", "site", *connection, "trust", "authority", "active"]}), _LIMITS]

    def get_readonly_fields(self, request: HttpRequest, obj: ToolServer | None = None) -> list[str]:
        if obj is None:
            return []
        return ["name", "site", "trust", "authority"] if obj.is_command else ["site"]

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        return {"site": request.GET.get("site") or Site.default().pk}

    def save_model(
        self, request: HttpRequest, obj: ToolServer, form: forms.ModelForm[ToolServer], change: bool
    ) -> None:
        obj.save()
        if change and _APPROVED_FOR & set(form.changed_data):
            start_afresh(obj)
            messages.warning(request, _("Its approvals, and any consents from students, are withdrawn."))
        if obj.active:  # afterwards, so that no transaction waits for the server
            transaction.on_commit(lambda: check_now(request, obj))

    def response_add(self, request: HttpRequest, obj: ToolServer, post_url_continue: str | None = None) -> HttpResponse:
        return self.response_change(request, obj)

    def response_change(self, request: HttpRequest, obj: ToolServer) -> HttpResponse:
        messages.info(request, _("The settings are saved."))
        return redirect("admin:toolbox_toolserver_tools", obj.pk)

    def render_change_form(self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any) -> Any:
        one_button = {"show_save_and_continue": False, "show_save_and_add_another": False}
        return super().render_change_form(request, context | one_button, *args, **kwargs)

    @admin.display(description=_("name"), ordering="name")
    def link(self, server: ToolServer) -> str:
        address = reverse("admin:toolbox_toolserver_tools", args=[server.pk])
        return format_html('<a class="link" href="{}">{}</a>', address, server.name)

    @admin.display(description=_("State"))
    def state(self, server: ToolServer) -> str:
        found, approved = vars(server)["found"], vars(server)["approved"]
        return format_html('<span class="badge {1}">{0}</span>', *state_of(server, found, found - approved))

    @admin.display(description=_("Runs at"))
    def kind(self, server: ToolServer) -> str:
        return server.host or str(_("A command on this server"))
