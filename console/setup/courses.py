"""A course's settings, and the operators' list of courses."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.template.response import TemplateResponse
from django.utils import timezone
from django.utils.safestring import mark_safe
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from console.frame.access import courses_of
from console.frame.admins import CourseScopedAdmin
from console.frame.pages import CoursePage
from console.frame.translating import translated
from console.policy.words import INTENTS, STRATEGIES
from console.setup.course_form import CourseForm
from console.setup.exams import BlackoutInline, QuizInline
from courses.models import Course, ModelPrice
from courses.spending import budget_of, spent_this_month
from domain.strategies import DEFAULT_STRATEGIES
from orchestrator import tasks
from orchestrator.models import Job


@admin.register(Course)
class CourseAdmin(CourseScopedAdmin[Course]):
    course_path = "pk"
    editable = True
    form = CourseForm
    list_display = ["code", "title", "language", "site", "enabled", "synced_at"]
    search_fields = ["code", "title"]
    readonly_fields = ["code", "ways_of_teaching", "spending", "site_contacts", "synced_at", "problems"]
    actions = ["sync_now"]
    change_form_outer_before_template = "console/setup/above_settings.html"
    fieldsets = [
        (
            _("How the tutor helps"),
            {
                "fields": [
                    "enabled",
                    "graded_help",
                    "outside_questions",
                    "review",
                    "ways_of_teaching",
                    "model_questions",
                    "maths_tool",
                    "python_tool",
                ]
            },
        ),
        (_("Limits and spending"), {"fields": ["messages_per_day", "messages_per_minute", "monthly_cap", "spending"]}),
        (_("When a student needs support"), {"fields": ["site_contacts", "support_contacts"]}),
        (
            _("About the course"),
            {
                "fields": [
                    "code",
                    "title",
                    "language",
                    "citation_style",
                    "starts_at",
                    "ends_at",
                    "synced_at",
                    "problems",
                ],
                "classes": ["collapse"],
            },
        ),
        (
            _("Advanced"),
            {
                "fields": [
                    "translate_questions",
                    "model_assisted_routing",
                    "fusion",
                    "conflict_similarity",
                    "conflict_contradiction",
                ],
                "classes": ["collapse"],
            },
        ),
    ]

    class Media:
        css = {"all": ["console/setup.css"]}

    def get_queryset(self, request: HttpRequest) -> QuerySet[Course]:
        """The list is how one finds another course, so it is not narrowed to the current one."""
        return self._changeable_courses(request) if request.method == "POST" else courses_of(request)

    def get_inlines(self, request: HttpRequest, obj: Course | None) -> list[Any]:
        return [QuizInline, BlackoutInline] if obj and obj.quizzes.exists() else [BlackoutInline]

    def get_readonly_fields(self, request: HttpRequest, obj: Course | None = None) -> list[str]:
        """The next sync would undo a change to what Moodle decides: the dates and, with the plugin, the switch."""
        if obj is None or not obj.moodle_id:
            return [*self.readonly_fields]
        return [*self.readonly_fields, "starts_at", "ends_at", *(["enabled"] if obj.site.has_plugin else [])]

    def changeform_view(
        self, request: HttpRequest, object_id: str | None = None, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        """Blackouts are typed and shown in the site's time zone."""
        course = self.get_object(request, object_id or "")
        context = {
            "title": _("Settings"),
            "subtitle": None,
            "budget": course and budget_of(course),
            "site_budget": course and budget_of(course.site),
            "show_save_and_continue": False,
        }
        with timezone.override(course.site.time_zone if course else None):
            response: HttpResponse = super().changeform_view(request, object_id, form_url, context)
            return response.render() if isinstance(response, TemplateResponse) else response

    def save_model(self, request: HttpRequest, obj: Course, form: forms.ModelForm[Course], change: bool) -> None:
        obj.save(update_fields=form.changed_data)  # a sync or a colleague may have changed the rest
        if any(field.startswith("conflict_") for field in form.changed_data):
            tasks.request_job(Job.Kind.STUDY, obj)

    def response_change(self, request: HttpRequest, obj: Course) -> HttpResponse:
        messages.success(request, _("Saved. It applies from the next message."))
        return redirect("console:settings", obj.pk)

    @admin.display(description=_("Allowed ways of teaching"))
    def ways_of_teaching(self, course: Course) -> str:
        rows = [
            (INTENTS[intent], [(STRATEGIES[name], name in course.policy.allowed(intent)) for name in strategies])
            for intent, strategies in DEFAULT_STRATEGIES.items()
        ]
        return _fragment("ways_of_teaching", course=course, rows=rows)

    @admin.display(description=_("Spent this month"))
    def spending(self, course: Course) -> str:
        spent, currency = spent_this_month(course), course.site.currency
        return _fragment("spending", spent=spent, currency=currency, has_prices=ModelPrice.objects.exists())

    @admin.display(description=Course._meta.get_field("sync_problems").verbose_name)
    def problems(self, course: Course) -> str:
        return translated(course.sync_problems) or "-"

    @admin.display(description=_("The institution’s contacts, shown first"))
    def site_contacts(self, course: Course) -> str:
        return course.site.support_contacts or gettext("None yet. An operator can add them.")

    @admin.action(description=_("Read the selected courses from Moodle now"))
    def sync_now(self, request: HttpRequest, selected: QuerySet[Course]) -> None:
        courses = selected.filter(enabled=True).exclude(moodle_id=None)
        for course in courses:
            tasks.request_sync(course)
        self.message_user(request, gettext("Courses being read from Moodle: %(count)d.") % {"count": len(courses)})


def _fragment(name: str, **context: object) -> str:
    """On one line, since the theme turns a read-only field's line breaks into <br>."""
    return mark_safe(render_to_string(f"console/setup/{name}.html", context).replace("\n", ""))


class SettingsPage(CoursePage):
    """The course's own form, at an address that the sidebar can open."""

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return admin.site.get_model_admin(Course).change_view(request, str(self.course.pk))

    post = get


class SyncNow(CoursePage):
    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return redirect("console:settings", self.course.pk)

    def post(self, request: HttpRequest) -> HttpResponse:
        if self.course.enabled and self.course.moodle_id:
            tasks.request_sync(self.course)
            messages.success(request, _("The course is being read from Moodle."))
        return self.get(request)
