from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.utils import timezone

from console.frame.admins import CourseScopedAdmin
from console.setup.exams import BlackoutInline, QuizInline
from courses.models import Course
from orchestrator import tasks
from orchestrator.models import Job


@admin.register(Course)
class CourseAdmin(CourseScopedAdmin[Course]):
    course_path = "pk"
    editable = True
    list_display = ["code", "title", "language", "site", "enabled", "synced_at"]
    readonly_fields = ["code", "material", "synced_at", "sync_problems"]
    inlines = [QuizInline, BlackoutInline]
    actions = ["sync_now"]
    fieldsets = [
        (None, {"fields": ["code", "title", "language", "enabled", "starts_at", "ends_at"]}),
        ("Material", {"fields": ["material", "synced_at", "sync_problems"]}),
        ("Answers", {"fields": ["outside_questions", "graded_help", "citation_style"]}),
        (
            "Search and conflicting sources",
            {"fields": ["fusion", "conflict_similarity", "conflict_contradiction"], "classes": ["collapse"]},
        ),
        ("Practice", {"fields": ["model_questions"]}),
        ("Extra model calls", {"fields": ["review", "translate_questions", "model_assisted_routing"]}),
    ]

    class Media:
        css = {"all": ["console/course.css"]}

    def get_readonly_fields(self, request: HttpRequest, obj: Course | None = None) -> list[str]:
        """The next sync would undo a change to what Moodle decides: the dates and, with the plugin, the switch."""
        if obj is None or not obj.moodle_id:
            return [*self.readonly_fields]
        return [*self.readonly_fields, "starts_at", "ends_at", *(["enabled"] if obj.site.has_plugin else [])]

    def changeform_view(
        self, request: HttpRequest, object_id: str | None = None, *args: Any, **kwargs: Any
    ) -> HttpResponse:
        """Blackouts are typed and shown in the site's time zone."""
        course = self.get_object(request, object_id or "")
        with timezone.override(course.site.time_zone if course else None):
            response = super().changeform_view(request, object_id, *args, **kwargs)
            return response.render() if isinstance(response, TemplateResponse) else response

    def save_model(self, request: HttpRequest, obj: Course, form: forms.ModelForm[Course], change: bool) -> None:
        super().save_model(request, obj, form, change)
        if any(field.startswith("conflict_") for field in form.changed_data):
            tasks.request_job(Job.Kind.STUDY, obj)

    @admin.display(description="indexed")
    def material(self, course: Course) -> str:
        titles = course.documents.order_by("position", "key").values_list("title", flat=True)
        return "\n".join(dict.fromkeys(titles)) or "Nothing yet"

    @admin.action(description="Read the selected courses from Moodle now")
    def sync_now(self, request: HttpRequest, selected: QuerySet[Course]) -> None:
        courses = selected.filter(enabled=True).exclude(moodle_id=None)
        for course in courses:
            tasks.request_sync(course)
        self.message_user(request, f"Courses being read from Moodle: {len(courses)}.")
