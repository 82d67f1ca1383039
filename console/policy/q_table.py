from django.contrib import admin

from console.frame.admins import CourseScopedAdmin, OwnCourseFilter
from rl.models import QValue


@admin.register(QValue)
class QTableAdmin(CourseScopedAdmin[QValue]):
    list_display = ["course", "state", "strategy", "q_value", "rewards", "enough_feedback"]
    list_select_related = ["course__policy"]
    list_display_links = ["strategy"]
    list_filter = [("course", OwnCourseFilter), "intent", "level", "sentiment"]
    ordering = ["course", "intent", "level", "sentiment", "-q"]

    @admin.display(description="Q", ordering="q")
    def q_value(self, cell: QValue) -> str:
        return f"{cell.q:.2f}"

    @admin.display(ordering="intent")
    def state(self, cell: QValue) -> str:
        return f"{cell.intent}, {cell.level}, {cell.sentiment}"

    @admin.display(description="+1 / 0 / −1")
    def rewards(self, cell: QValue) -> str:
        return f"{cell.positive} / {cell.neutral} / {cell.negative}"

    @admin.display(boolean=True)
    def enough_feedback(self, cell: QValue) -> bool:
        return cell.tally.feedback >= cell.course.policy.gate_feedback
