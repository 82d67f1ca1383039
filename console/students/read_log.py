"""Who on the staff read what. It never says whose words they were."""

from django.contrib import admin
from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from console.frame.access import current_course, editable_courses_of, is_operator, may_edit
from console.frame.admins import CourseScopedAdmin
from console.frame.reads import pseudonym
from courses.models import StaffRead
from orchestrator.models import Handoff


@admin.register(StaffRead)
class ReadLogAdmin(CourseScopedAdmin[StaffRead]):
    change_list_template = "console/students/read_log.html"
    list_display = ["at", "reader", "what", "conversation"]
    list_display_links = None
    list_filter = ["what"]
    search_fields = ["reader"]
    fields = readonly_fields = ("at", "reader", "what")
    ordering = ["-pk"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[StaffRead]:
        was_shared = Exists(Handoff.objects.filter(conversation=OuterRef("conversation_id")))
        return super().get_queryset(request).filter(course__in=editable_courses_of(request)).annotate(shared=was_shared)

    def has_view_permission(self, request: HttpRequest, obj: StaffRead | None = None) -> bool:
        course = current_course(request)
        return is_operator(request) or (course is not None and may_edit(request, course))

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """The admin would otherwise take `?student=7` from the address."""
        return lookup == "what__exact"

    @admin.display(description=_("pseudonym"))
    def conversation(self, read: StaffRead) -> str:
        """Only of what was read under one, since the reader of anything else knows the name."""
        if read.what != StaffRead.What.CONVERSATION or vars(read)["shared"] or read.conversation_id is None:
            return "–"
        return pseudonym(read.conversation_id)
