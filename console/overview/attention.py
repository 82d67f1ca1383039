"""What waits for a teacher now, the most urgent first."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.db.models import Count, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext_lazy

from console.inbox.items import inbox_of
from courses.models import Course, Enrolment, InboxItem
from courses.spending import Budget
from knowledge.models import Conflict
from learners.models import RiskAlert

_FLAGS = ngettext_lazy("%d wellbeing flag needs you now", "%d wellbeing flags need you now")
_HANDOFFS = ngettext_lazy(
    "%d question from a student awaits your answer", "%d questions from students await your answer"
)
_AT_RISK = ngettext_lazy("%d student may be falling behind", "%d students may be falling behind")
_WITHHELD = ngettext_lazy("%d reply was withheld from a student", "%d replies were withheld from students")
_CONFLICTS = ngettext_lazy("%d contradiction in the material", "%d contradictions in the material")
_UNREAD = ngettext_lazy("%d file could not be read", "%d files could not be read")


@dataclass(frozen=True)
class Matter:
    text: str
    link: str
    icon: str
    tone: str = ""


def matters_in(
    request: HttpRequest, course: Course, students: QuerySet[Enrolment], budget: Budget | None
) -> list[Matter]:
    kinds = InboxItem.Kind
    items = inbox_of(request).filter(course=course, resolved=False).order_by()
    waiting = dict(items.values_list("kind").annotate(Count("pk")))
    at_risk = RiskAlert.objects.awake().filter(enrolment__in=students).count()
    conflicts = Conflict.objects.flagged().filter(ruling__course=course, ruling__dismissed=False, ruling__upheld="")
    counted = [
        (waiting.get(kinds.WELLBEING), _FLAGS, _inbox(kinds.WELLBEING), "emergency", "bad"),
        (waiting.get(kinds.HANDOFF), _HANDOFFS, _inbox(kinds.HANDOFF), "forum", "warning"),
        (at_risk, _AT_RISK, _list("learners_riskalert"), "trending_down", "warning"),
        (waiting.get(kinds.WITHHELD), _WITHHELD, _inbox(kinds.WITHHELD), "block", ""),
        (conflicts.count(), _CONFLICTS, _list("knowledge_conflict"), "compare_arrows", ""),
        (course.refusals.count(), _UNREAD, _list("knowledge_document"), "draft", ""),
    ]
    matters = [Matter(text % count, *rest) for count, text, *rest in counted if count]
    if waiting.get(kinds.POLICY):
        text = _("The tutor went back to its usual ways of teaching, as its trials did worse")
        matters.append(Matter(text, _inbox(kinds.POLICY), "undo"))
    return [*matters, *_faults_of(course, budget)]


def _faults_of(course: Course, budget: Budget | None) -> Iterator[Matter]:
    settings = reverse("admin:courses_course_change", args=[course.pk])
    if course.sync_problems:
        yield Matter(_("Part of the course could not be read from Moodle"), settings, "sync_problem")
    if budget and budget.is_low:
        text = (
            _("This month’s spending cap is used up") if budget.is_used_up else _("This month’s spending cap is near")
        )
        yield Matter(text, settings, "payments", "warning")
    if not course.enabled:
        yield Matter(_("The tutor is switched off in this course"), settings, "power_settings_new")


def _list(model: str) -> str:
    return reverse(f"admin:{model}_changelist")


def _inbox(kind: str) -> str:
    return f"{_list('courses_inboxitem')}?kind__exact={kind}"
