"""The base of a list whose rows name their students."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from console.frame.access import current_course, students_of
from console.frame.admins import CourseScopedAdmin, Row
from console.students.listing import ROWS_A_PAGE, roster


class NamedRowsAdmin(CourseScopedAdmin[Row]):
    course_path = "enrolment__course"
    student_path = "enrolment"
    list_display_links = None
    list_per_page = ROWS_A_PAGE
    search_fields = ["enrolment__person__username"]
    search_help_text = _("Find a student")
    show_facets = admin.ShowFacets.NEVER

    def get_queryset(self, request: HttpRequest) -> QuerySet[Row]:
        return super().get_queryset(request).select_related("enrolment__person")

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> tuple[Any, bool]:
        if not search_term:
            return queryset, False
        found = roster(students_of(request).filter(course=current_course(request)), search_term)
        return queryset.filter(enrolment__in=[student.pk for student in found]), False

    @admin.display(description=_("Student"))
    def student(self, row: Any) -> str:
        page = reverse("console:student", args=[row.enrolment.course_id, row.enrolment_id])
        return format_html('<a class="link" href="{}">{}</a>', page, row.enrolment.person.display_name)
