from django.contrib import admin

from console.admin.base import CourseScopedAdmin, OwnCourseFilter
from courses.models import InboxItem


@admin.register(InboxItem)
class InboxAdmin(CourseScopedAdmin[InboxItem]):
    editable = True
    list_display = ["kind", "course", "who", "created_at", "resolved"]
    list_filter = ["resolved", "kind", ("course", OwnCourseFilter)]
    list_select_related = ["course", "student"]
    readonly_fields = ["kind", "course", "who", "created_at", "note"]
    fields = [*readonly_fields, "resolved"]

    @admin.display(description="student")
    def who(self, item: InboxItem) -> str:
        """Staff must be able to reach a student who may be in danger; a withheld reply needs no name."""
        if item.student is None:
            return "-"
        return item.student.username if item.kind == InboxItem.Kind.WELLBEING else "not shown"
