"""Teachers see only their own courses; operators (superusers) see all."""

from typing import Any, TypeVar

from django.contrib import admin
from django.db.models import Field, Model, QuerySet
from django.http import HttpRequest

from courses.access import courses_taught_by
from courses.models import Course

Row = TypeVar("Row", bound=Model)


def is_operator(request: HttpRequest) -> bool:
    return request.user.is_superuser


def courses_of(request: HttpRequest) -> QuerySet[Course]:
    if is_operator(request):
        return Course.objects.all()
    return courses_taught_by(request.user.pk) if request.user.pk else Course.objects.none()


class OwnCourseFilter(admin.RelatedFieldListFilter):
    def field_choices(self, field: "Field[Any, Any]", request: HttpRequest, model_admin: object) -> list[Any]:
        return list(courses_of(request).values_list("pk", "code"))


class CourseScopedAdmin(admin.ModelAdmin[Row]):
    """Read-only unless `editable`. Nothing is added or deleted here."""

    course_path = "course"
    editable = False

    def get_queryset(self, request: HttpRequest) -> QuerySet[Row]:
        return super().get_queryset(request).filter(**{f"{self.course_path}__in": courses_of(request)})

    def has_view_permission(self, request: HttpRequest, obj: Row | None = None) -> bool:
        return is_operator(request) or courses_of(request).exists()

    def has_module_permission(self, request: HttpRequest) -> bool:
        return self.has_view_permission(request)

    def has_change_permission(self, request: HttpRequest, obj: Row | None = None) -> bool:
        return self.editable and self.has_view_permission(request)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Row | None = None) -> bool:
        return False
