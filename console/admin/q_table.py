from django.contrib import admin

from console.admin.base import CourseScopedAdmin, OwnCourseFilter
from rl.models import QValue


@admin.register(QValue)
class QTableAdmin(CourseScopedAdmin[QValue]):
    list_display = [
        *("course", "intent", "level", "sentiment", "strategy"),
        *("q_value", "n", "positive", "neutral", "negative", "enough_feedback"),
    ]
    list_display_links = ["strategy"]
    list_filter = [("course", OwnCourseFilter), "intent", "level", "sentiment"]
    ordering = ["course", "intent", "level", "sentiment", "-q"]

    @admin.display(description="Q", ordering="q")
    def q_value(self, cell: QValue) -> str:
        return f"{cell.q:.2f}"

    @admin.display(description="turns")
    def n(self, cell: QValue) -> int:
        return cell.tally.n

    @admin.display(boolean=True)
    def enough_feedback(self, cell: QValue) -> bool:
        return cell.tally.feedback >= cell.course.gate_feedback
