"""The Q-table's own rows, for those who want the bare numbers."""

from django.contrib import admin
from django.http import HttpRequest
from django.utils.formats import number_format
from django.utils.translation import gettext_lazy as _

from console.frame.access import current_course, may_edit
from console.frame.admins import CourseScopedAdmin
from console.policy import words
from rl.models import QValue


@admin.register(QValue)
class QTableAdmin(CourseScopedAdmin[QValue]):
    list_display = fields = ("kind", "student", "way", "q_value", "rewards")
    list_display_links = None
    list_before_template = "console/policy/q_table.html"
    ordering = ["intent", "level", "sentiment", "-q"]

    def has_view_permission(self, request: HttpRequest, obj: QValue | None = None) -> bool:
        """Its counts span all groups."""
        course = current_course(request)
        is_confined = course is not None and course.separate_groups and not may_edit(request, course)
        return super().has_view_permission(request, obj) and not is_confined

    @admin.display(description=_("Kind of question"), ordering="intent")
    def kind(self, cell: QValue) -> str:
        return str(words.INTENTS[cell.intent])

    @admin.display(description=_("Level and mood"), ordering="level")
    def student(self, cell: QValue) -> str:
        return words.student_in(cell.level, cell.sentiment)

    @admin.display(description=_("Way of teaching"), ordering="strategy")
    def way(self, cell: QValue) -> str:
        return str(words.STRATEGIES[cell.strategy])

    @admin.display(description=_("Q: the average reaction, from −1 to 1"), ordering="q")
    def q_value(self, cell: QValue) -> str:
        return number_format(f"{cell.q:.2f}")

    @admin.display(description=_("Good / none / bad"))
    def rewards(self, cell: QValue) -> str:
        return f"{cell.positive} / {cell.neutral} / {cell.negative}"
