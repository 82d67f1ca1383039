"""What waits for a course's staff. The console and the e-mails count it alike."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext_lazy as _

from courses.models import Course, Enrolment, InboxItem
from courses.staff import students_seen_from
from knowledge.models import Conflict
from learners.models import RiskAlert
from learners.risk.alerts import alerts_in

RISK, CONFLICT = "risk", "conflict"
# Most urgent first.
HEADINGS = {
    InboxItem.Kind.WELLBEING.value: _("Wellbeing flags"),
    InboxItem.Kind.HANDOFF.value: _("Questions from students"),
    RISK: _("Students at risk"),
    InboxItem.Kind.WITHHELD.value: _("Withheld replies"),
    InboxItem.Kind.POLICY.value: _("Notices about the way of teaching"),
    CONFLICT: _("Conflicting sources"),
}


def items_seen_from(posts: QuerySet[Enrolment]) -> QuerySet[InboxItem]:
    seen = students_seen_from(posts).filter(person=OuterRef("student"), course=OuterRef("course"))
    taught = posts.filter(role=Enrolment.Role.TEACHER).values("course")
    items = InboxItem.objects.filter(course__in=posts.values("course"))
    return items.filter(Q(course__in=taught) | Q(student=None) | Exists(seen))


@dataclass(frozen=True)
class Inbox:
    """One reader's view of one course: what is open, or what is done."""

    course: Course
    items: QuerySet[InboxItem]
    students: QuerySet[Enrolment]
    done: bool = False

    @classmethod
    def of(cls, post: Enrolment) -> "Inbox":
        posts = Enrolment.objects.filter(pk=post.pk)
        return cls(post.course, items_seen_from(posts), students_seen_from(posts))

    def counts(self) -> dict[str, int]:
        """Of the kinds that have any, most urgent first."""
        counts = dict(self._items().order_by().values_list("kind").annotate(Count("pk")))
        counts |= {RISK: self._alerts().count(), CONFLICT: self._conflicts().count()}
        return {kind: counts[kind] for kind in HEADINGS if counts.get(kind)}

    def rows(self, kind: str) -> QuerySet[Any]:
        if kind == RISK:
            return self._alerts().select_related("enrolment__person").order_by("-pk" if self.done else "-risk", "pk")
        if kind == CONFLICT:
            return self._conflicts().select_related("first", "second").order_by("-contradiction", "pk")
        longest_wait_first = "-created_at" if self.done else "created_at"
        return self._items().filter(kind=kind).select_related("student").order_by(longest_wait_first, "pk")

    def _items(self) -> QuerySet[InboxItem]:
        return self.items.filter(course=self.course, resolved=self.done).defer("note")

    def _alerts(self) -> QuerySet[RiskAlert]:
        alerts = alerts_in(Course.objects.filter(pk=self.course.pk)).filter(enrolment__in=self.students)
        return alerts.exclude(pk__in=alerts.awake()) if self.done else alerts.awake()

    def _conflicts(self) -> QuerySet[Conflict]:
        undecided = Q(ruling__dismissed=False, ruling__upheld="")
        return Conflict.objects.flagged().filter(~undecided if self.done else undecided, ruling__course=self.course)
