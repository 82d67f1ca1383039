"""The inbox's first page: everything that waits, by kind, most urgent first."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from console.frame.exports import csv_response
from console.frame.pages import CoursePage
from console.inbox.handoffs import INBOX
from courses.models import InboxItem
from knowledge.models import Conflict
from learners.models import RiskAlert
from orchestrator.inbox import CONFLICT, HEADINGS, RISK, Inbox

FIRST_FEW, PAGE = 5, 50
KIND = "kind__exact"  # as in the admin's other lists

_LEADS = {
    InboxItem.Kind.WELLBEING.value: _("These students wrote something that suggests self-harm. Reach them today."),
    InboxItem.Kind.HANDOFF.value: _("They chose “Ask my teacher” in the chat. Your reply appears there."),
    RISK: _("Their activity suggests that they may fail or leave. A short message often helps."),
    InboxItem.Kind.WITHHELD.value: _("The tutor’s review stopped these replies, so the student got no answer."),
    InboxItem.Kind.POLICY.value: _("The tutor stopped trying other ways of teaching, as they were helping less."),
    CONFLICT: _("Two parts of your material disagree. Say which is right."),
}


@dataclass(frozen=True)
class Line:
    label: str
    link: str
    at: datetime | None = None
    chance: str = ""


class CourseInbox(CoursePage):
    """Where an e-mail leads: the inbox of this course, whichever was open before."""

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return redirect(reverse(INBOX, query={KIND: request.GET.get("kind", "")}))


def listing(inbox: Inbox, chosen: str, page_number: str | None) -> dict[str, Any]:
    counts = inbox.counts()
    page = Paginator(inbox.rows(chosen), PAGE).get_page(page_number) if chosen in counts else None
    groups = [
        {
            "kind": kind,
            "heading": HEADINGS[kind],
            "lead": _LEADS[kind],
            "count": count,
            "lines": _lines(list(page or inbox.rows(kind)[:FIRST_FEW])),
        }
        for kind, count in counts.items()
        if page is None or kind == chosen
    ]
    return {"groups": groups, "page": page, "done": inbox.done}


def export(inbox: Inbox, chosen: str) -> HttpResponse:
    """The lines of every page. Like the list, it holds none of a student's words."""
    counts = inbox.counts()
    rows = [
        (HEADINGS[kind], line.label, line.at, line.chance)
        for kind in ([chosen] if chosen in counts else counts)
        for line in _lines(list(inbox.rows(kind)))
    ]
    return csv_response("inbox", [_("Kind"), _("About"), _("Time"), _("Risk")], rows)


def _lines(rows: list[InboxItem | RiskAlert | Conflict]) -> list[Line]:
    lines = []
    for row in rows:
        link = reverse(f"admin:{row._meta.app_label}_{row._meta.model_name}_change", args=[row.pk])
        if isinstance(row, RiskAlert):
            lines.append(Line(row.enrolment.person.display_name, link, row.raised_at, row.percent))
        elif isinstance(row, Conflict):
            lines.append(Line(str(row), link))
        elif row.student and row.kind != InboxItem.Kind.WITHHELD:
            lines.append(Line(row.student.display_name, link, row.created_at))
        else:
            lines.append(Line(row.get_kind_display(), link, row.created_at))
    return lines
