"""Assignments and quizzes. Moodle's are read-only but for their help level, and a quiz's questions are never shown."""

from typing import Any

from django import forms
from django.contrib import admin
from django.db import transaction
from django.db.models import ForeignKey
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.utils import timezone

from console.frame.access import courses_of
from console.frame.admins import CourseScopedAdmin, OwnCourseFilter
from learners.graded import declared_as, set_texts, texts_of
from learners.models import GradedWork
from orchestrator import tasks
from orchestrator.models import Job

LONGEST_TEXT = 100_000

_FROM_MOODLE = ["course", "title", "kind", "opens_at", "closes_at", "known_text"]


class DeclaredWorkForm(forms.ModelForm[GradedWork]):
    title = forms.CharField(max_length=255, help_text="As students call it, such as “Homework 2: break-even”.")
    text = forms.CharField(widget=forms.Textarea, max_length=LONGEST_TEXT, help_text="The questions, without answers.")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["text"] = "\n\n".join(texts_of(self.instance))

    def clean_title(self) -> str:
        title: str = self.cleaned_data["title"]
        course = self.instance.course if self.instance.pk else self.cleaned_data.get("course")
        if course and declared_as(course, title) not in (None, self.instance):
            raise forms.ValidationError("The course already has work with this title.")
        return title


@admin.register(GradedWork)
class GradedWorkAdmin(CourseScopedAdmin[GradedWork]):
    editable = True
    list_display = ["title", "course", "kind", "state", "closes_at", "help_given"]
    list_filter = ["kind", ("course", OwnCourseFilter)]
    list_select_related = ["course"]
    search_fields = ["title"]
    ordering = ["course", "title"]
    actions = None

    def has_add_permission(self, request: HttpRequest) -> bool:
        return self.has_view_permission(request)

    def has_delete_permission(self, request: HttpRequest, obj: GradedWork | None = None) -> bool:
        return obj is not None and obj.module_id is None

    def get_fields(self, request: HttpRequest, obj: GradedWork | None = None) -> list[Any]:
        if obj and obj.module_id:
            return [*_FROM_MOODLE, "help_level"]
        return ["course", "title", "text", "opens_at", "closes_at", "help_level"]

    def get_readonly_fields(self, request: HttpRequest, obj: GradedWork | None = None) -> list[str]:
        return [] if obj is None else _FROM_MOODLE if obj.module_id else ["course"]

    def get_form(self, request: HttpRequest, obj: GradedWork | None = None, change: bool = False, **kwargs: Any) -> Any:
        form = forms.ModelForm if obj and obj.module_id else DeclaredWorkForm
        return super().get_form(request, obj, change, form=form, **kwargs)

    def formfield_for_foreignkey(self, db_field: "ForeignKey[Any, Any]", request: HttpRequest, **kwargs: Any) -> Any:
        return db_field.formfield(queryset=courses_of(request))

    def changeform_view(
        self, request: HttpRequest, object_id: str | None = None, *args: Any, **kwargs: Any
    ) -> HttpResponse:
        """Dates are typed and shown in the site's time zone."""
        work = self.get_object(request, object_id or "")
        chosen = request.POST.get("course", "")
        course = work.course if work else courses_of(request).filter(pk=chosen if chosen.isdecimal() else 0).first()
        with timezone.override(course.site.time_zone if course else None):
            response = super().changeform_view(request, object_id, *args, **kwargs)
            return response.render() if isinstance(response, TemplateResponse) else response

    def save_model(
        self, request: HttpRequest, obj: GradedWork, form: forms.ModelForm[GradedWork], change: bool
    ) -> None:
        if obj.module_id:  # saving the whole row could undo a sync
            obj.save(update_fields=["help_level"])
            return
        set_texts(obj, [form.cleaned_data["text"]])
        obj.save()
        transaction.on_commit(lambda: tasks.request_job(Job.Kind.STUDY, obj.course))

    @admin.display(description="help")
    def help_given(self, work: GradedWork) -> str:
        return work.help_level or f"{work.course.graded_help} (as the course)"

    @admin.display(description="recognised by")
    def known_text(self, work: GradedWork) -> str:
        count = sum(bool(text.strip()) for text in texts_of(work))
        return f"Its name, and texts from Moodle: {count}" if count else "Its name alone: Moodle gave no text for it."
