"""What waits for a teacher now, the most urgent first."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, ngettext_lazy
from django_stubs_ext import StrOrPromise

from console.frame.simulated import is_filling_in
from console.inbox.items import inbox_of
from console.material.indexing import indexing_of
from courses.models import Course, Enrolment, InboxItem
from courses.spending import Budget, budget_now
from orchestrator.inbox import CONFLICT, RISK, Inbox

_WAITING: dict[str, tuple[StrOrPromise, str, str]] = {
    InboxItem.Kind.WELLBEING: (
        ngettext_lazy("%d wellbeing flag needs you now", "%d wellbeing flags need you now"),
        "emergency",
        "bad",
    ),
    InboxItem.Kind.HANDOFF: (
        ngettext_lazy("%d question from a student awaits your answer", "%d questions from students await your answer"),
        "forum",
        "warning",
    ),
    RISK: (
        ngettext_lazy("%d student may be falling behind", "%d students may be falling behind"),
        "trending_down",
        "warning",
    ),
    InboxItem.Kind.WITHHELD: (
        ngettext_lazy("%d reply was withheld from a student", "%d replies were withheld from students"),
        "block",
        "",
    ),
    InboxItem.Kind.POLICY: (
        ngettext_lazy(
            "%d notice that the tutor went back to its usual ways of teaching",
            "%d notices that the tutor went back to its usual ways of teaching",
        ),
        "undo",
        "",
    ),
    CONFLICT: (
        ngettext_lazy("%d contradiction in the material", "%d contradictions in the material"),
        "compare_arrows",
        "",
    ),
}


@dataclass(frozen=True)
class Matter:
    text: str
    link: str
    icon: str
    tone: str = ""


def matters_in(
    request: HttpRequest, course: Course, students: QuerySet[Enrolment], budget: Budget | None
) -> list[Matter]:
    matters = []
    for kind, count in Inbox(course, inbox_of(request), students).counts().items():
        text, icon, tone = _WAITING[kind]
        matters.append(
            Matter(text % count, reverse("console:inbox", args=[course.pk], query={"kind": kind}), icon, tone)
        )
    return [*matters, *_faults_of(course, budget)]


def _faults_of(course: Course, budget: Budget | None) -> Iterator[Matter]:
    files, settings = reverse("admin:knowledge_document_changelist"), reverse("console:settings", args=[course.pk])
    indexing = indexing_of(course)
    if count := len(indexing.refused):
        yield Matter(ngettext("%d file could not be read", "%d files could not be read", count) % count, files, "draft")
    if indexing.failed:
        yield Matter(_("The material could not be fully prepared"), files, "error")
    if course.sync_problems:
        yield Matter(_("Part of the course could not be read from Moodle"), files, "sync_problem")
    if budget and budget.is_low:
        text = (
            _("This month’s spending cap is used up") if budget.is_used_up else _("This month’s spending cap is near")
        )
        yield Matter(text, settings, "payments", "warning")
    if (shared := budget_now(course.site)) and shared.is_low:
        text = (
            _("The institution’s spending cap is used up")
            if shared.is_used_up
            else _("The institution’s spending cap is near")
        )
        yield Matter(text, settings, "payments", "warning")
    if not course.enabled and not is_filling_in(course):
        yield Matter(_("The tutor is switched off in this course"), settings, "power_settings_new")
