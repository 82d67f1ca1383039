from django.urls import path
from django.utils.translation import gettext_lazy as _

from console.frame.sections import Section, Tab
from console.tools import audit_log, servers
from console.tools.course_page import CourseToolsPage
from toolbox.models import AuditEntry, ToolServer

__all__ = ["SECTION", "audit_log"]

SECTION = Section(
    _("Tools"),
    "handyman",
    tabs=[Tab(_("In this course"), "tools"), Tab(_("Servers"), ToolServer), Tab(_("Audit log"), AuditEntry)],
    pages=[path("tools/", CourseToolsPage.as_view(), name="tools")],
    badge=servers.count_needing_attention,
)
