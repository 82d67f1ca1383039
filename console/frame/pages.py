"""The base of a page about one course."""

from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404
from django.views.generic import TemplateView
from django_stubs_ext import StrOrPromise

from console.frame.access import choose_course, courses_of, may_edit, students_of


class CoursePage(TemplateView):
    """Sets `course`, `students` (those of it whom the viewer may see) and `may_edit`."""

    title: StrOrPromise = ""
    assistants_may_post = False

    def dispatch(self, request: HttpRequest, *args: Any, course_id: int, **kwargs: Any) -> HttpResponseBase:
        self.course = get_object_or_404(courses_of(request).select_related("site"), pk=course_id)
        self.students = students_of(request).filter(course=self.course)
        self.may_edit = may_edit(request, self.course)
        if request.method not in ("GET", "HEAD") and not (self.may_edit or self.assistants_may_post):
            raise PermissionDenied
        choose_course(request, self.course)
        return super().dispatch(request, *args, **kwargs)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        own = {"title": self.title, "course": self.course, "may_edit": self.may_edit}
        return admin.site.each_context(self.request) | own | super().get_context_data(**kwargs)
