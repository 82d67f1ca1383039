"""One server's page: how it stands, and its tools as it last described them, to approve or withdraw."""

import json
from dataclasses import dataclass
from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.generic import TemplateView

from console.frame.access import is_operator
from console.tools.words import MEANINGS, state_of
from orchestrator.jobs.queueing import open_job
from orchestrator.models import Job
from toolbox.models import Tool, ToolServer
from toolbox.outside.commands import configured_commands
from toolbox.outside.discovery import approve, bound_argument, discover
from toolbox.problems import problem_of


@dataclass(frozen=True)
class Shown:
    tool: Tool
    lacks_identity: bool

    @property
    def version(self) -> str:
        return _version(self.tool)

    @property
    def schema(self) -> str:
        return json.dumps(self.tool.schema, indent=2, ensure_ascii=False)


def check_now(request: HttpRequest, server: ToolServer) -> None:
    """A failure needs no message, since the server's page explains it for as long as it lasts."""
    discover(server, may_download=False)
    if server.problem:
        return
    count = server.tools.count()
    words = ngettext("It answered, with %(count)d tool.", "It answered, with %(count)d tools.", count)
    messages.success(request, words % {"count": count})
    if server.tools.filter(embedder_name="").exists():  # the embedding model may have yet to be downloaded
        open_job(Job.Kind.TOOLS, server.site, None)


class ReviewPage(TemplateView):
    template_name = "console/tools/server.html"

    def dispatch(self, request: HttpRequest, *args: Any, object_id: int, **kwargs: Any) -> HttpResponseBase:
        if not is_operator(request):
            raise PermissionDenied
        self.server = get_object_or_404(ToolServer, pk=object_id)
        self.tools = self.server.tools.defer("vectors").order_by("title")
        return super().dispatch(request, *args, **kwargs)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        server, bound = self.server, bound_argument(self.server)
        tools = sorted(self.tools, key=lambda tool: tool.is_approved)
        shown = [Shown(tool, bool(bound) and bound not in tool.schema.get("properties", {})) for tool in tools]
        waiting = [each for each in shown if not each.tool.is_approved]
        command = configured_commands().get(server.name) if server.is_command else None
        return admin.site.each_context(self.request) | {
            "title": server.name,
            "server": server,
            "program": command and command.command,  # not its arguments, which may hold a secret
            "meaning": MEANINGS[server.trust],
            "state": state_of(server, len(tools), len(waiting)),
            "problem": problem_of(server),
            "courses": server.courses.values_list("code", flat=True),
            "tools": shown,
            "waiting": waiting,
        }

    def post(self, request: HttpRequest) -> HttpResponse:
        if "check" in request.POST:
            check_now(request, self.server)
        elif "withdraw" in request.POST:
            self._withdraw(request.POST["withdraw"])
        else:
            self._approve(set(request.POST.get("approve", "").split()))
        return redirect(request.path)

    def _approve(self, versions: set[str]) -> None:
        names = [tool.name for tool in self.tools if _version(tool) in versions and approve(tool, tool.digest)]
        if names:
            self._record(_("Approved: %(tools)s.") % {"tools": ", ".join(names)})
        if len(names) < len(versions):
            messages.warning(self.request, _("A tool changed while you were reading, so it was not approved."))

    def _withdraw(self, version: str) -> None:
        for tool in self.tools:
            if str(tool.pk) == version.partition(":")[0]:
                self.tools.filter(pk=tool.pk).update(approved_digest="")
                self._record(_("Approval withdrawn: %(tool)s.") % {"tool": tool.name})

    def _record(self, change: str) -> None:
        admin.site.get_model_admin(ToolServer).log_change(self.request, self.server, change)
        messages.success(self.request, change)


def _version(tool: Tool) -> str:
    return f"{tool.pk}:{tool.digest}"
