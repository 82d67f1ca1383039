"""Base classes for the pages of a model."""

from typing import Any, TypeVar, cast

from django.contrib import admin
from django.db.models import Field, Model, QuerySet
from django.http import HttpRequest
from unfold.admin import ModelAdmin as UnfoldAdmin

from console.frame.access import (
    choose_course,
    courses_of,
    current_course,
    editable_courses_of,
    is_operator,
    students_of,
)

Row = TypeVar("Row", bound=Model)


class OwnCourseFilter(admin.RelatedFieldListFilter):
    def field_choices(self, field: "Field[Any, Any]", request: HttpRequest, model_admin: object) -> list[Any]:
        return list(courses_of(request).values_list("pk", "code"))


class _Unnamed:
    """A row for Django's log, which is not encrypted and outlasts an erasure. A row's own name may be a student's."""

    def __init__(self, row: Model) -> None:
        self._meta, self.pk = row._meta, row.pk

    def __str__(self) -> str:
        return f"{self._meta.model_name} {self.pk}"


class ThemedAdmin(UnfoldAdmin, admin.ModelAdmin[Row]):  # type: ignore[misc]
    warn_unsaved_form = True
    show_full_result_count = False

    def log_addition(self, request: HttpRequest, obj: Row, message: Any) -> Any:
        return super().log_addition(request, cast(Row, _Unnamed(obj)), message)

    def log_change(self, request: HttpRequest, obj: Row, message: Any) -> Any:
        return super().log_change(request, cast(Row, _Unnamed(obj)), message)

    def log_deletions(self, request: HttpRequest, queryset: Any) -> Any:
        return super().log_deletions(request, cast(Any, [_Unnamed(row) for row in queryset]))


class CourseScopedAdmin(ThemedAdmin[Row]):
    """Lists the current course's rows. Read-only unless `editable`; nothing is added or deleted here."""

    course_path = "course"
    student_path = ""  # to the enrolment, where each row is about one student
    editable = False
    assistants_may_edit = False
    operators_list_all = False

    def get_queryset(self, request: HttpRequest) -> QuerySet[Row]:
        # Narrowed for every POST, so that no action or extra view can forget to check.
        courses = courses_of(request) if request.method != "POST" else self._changeable_courses(request)
        rows: QuerySet[Row] = super().get_queryset(request).filter(**{f"{self.course_path}__in": courses})
        if self.student_path:
            rows = rows.filter(**{f"{self.student_path}__in": students_of(request)})
        is_list = request.resolver_match and str(request.resolver_match.url_name).endswith("_changelist")
        if is_list and not (self.operators_list_all and is_operator(request)):
            course = current_course(request)
            rows = rows.filter(**{self.course_path: course.pk}) if course else rows.none()
        return rows

    def get_object(self, request: HttpRequest, object_id: str, from_field: str | None = None) -> Row | None:
        """A link from elsewhere may lead into another of one's courses, which then becomes the current one."""
        row: Row | None = super().get_object(request, object_id, from_field)
        if row is not None:
            its_course = self.model._default_manager.filter(pk=row.pk).values(self.course_path)
            choose_course(request, courses_of(request).select_related("site").get(pk__in=its_course))
        return row

    def _changeable_courses(self, request: HttpRequest) -> QuerySet[Any]:
        return courses_of(request) if self.assistants_may_edit else editable_courses_of(request)

    def may_change(self, request: HttpRequest) -> bool:
        course = current_course(request)
        return course is not None and self._changeable_courses(request).filter(pk=course.pk).exists()

    def get_actions(self, request: HttpRequest) -> dict[str, Any]:
        return dict(super().get_actions(request)) if self.may_change(request) else {}

    def has_view_permission(self, request: HttpRequest, obj: Row | None = None) -> bool:
        return is_operator(request) or current_course(request) is not None

    def has_module_permission(self, request: HttpRequest) -> bool:
        return self.has_view_permission(request)

    def has_change_permission(self, request: HttpRequest, obj: Row | None = None) -> bool:
        return self.editable and self.may_change(request)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Row | None = None) -> bool:
        return False
