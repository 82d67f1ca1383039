"""Which of the site's servers a course uses. Teachers see only what an operator has approved."""

import json
from typing import Any

from django.contrib import messages
from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.db.models import F, Prefetch, Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from console.frame.pages import CoursePage
from console.tools.words import MEANINGS
from toolbox.models import Tool, ToolServer

RECENT = 10
_KIND = "tool server"  # the admin translates it in the course's history


class CourseToolsPage(CoursePage):
    title = _("Tools")
    template_name = "console/tools/course.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        approved = Tool.objects.filter(approved_digest=F("digest")).only("server", "title", "description")
        servers = self._servers().prefetch_related(Prefetch("tools", approved.order_by("title"), "approved"))
        enabled = set(self.course.tool_servers.values_list("pk", flat=True))
        rows = [(server, server.pk in enabled, MEANINGS[server.trust]) for server in servers]
        return super().get_context_data(servers=rows, changes=self._changes(), **kwargs)

    @transaction.atomic
    def post(self, request: HttpRequest) -> HttpResponse:
        switch_on = "on" in request.POST
        chosen = request.POST.get("on" if switch_on else "off")
        server = next((each for each in self._servers() if str(each.pk) == chosen), None)
        if server is None:
            raise Http404
        if switch_on != self.course.tool_servers.contains(server):
            (self.course.tool_servers.add if switch_on else self.course.tool_servers.remove)(server)
            change = {"added" if switch_on else "deleted": {"name": _KIND, "object": server.name}}
            LogEntry.objects.log_actions(request.user.pk or 0, [self.course], CHANGE, [change])
        messages.success(request, _("Saved. It applies from the next message."))
        return redirect("console:tools", self.course.pk)

    def _servers(self) -> QuerySet[ToolServer]:
        """One that an operator has switched off stays in sight where it was in use."""
        in_sight = Q(active=True) | Q(pk__in=self.course.tool_servers.values("pk"))
        return self.course.site.tool_servers.filter(in_sight).order_by("name")

    def _changes(self) -> list[tuple[LogEntry, bool, str]]:
        entries = LogEntry.objects.filter(
            content_type=ContentType.objects.get_for_model(self.course),
            object_id=str(self.course.pk),
            change_message__contains=f'"name": "{_KIND}"',
        )
        return [
            (entry, action == "added", facts["object"])
            for entry in entries.select_related("user").order_by("-pk")[:RECENT]
            for action, facts in json.loads(entry.change_message)[0].items()
        ]
