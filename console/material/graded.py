"""Assignments and quizzes. Moodle's are read-only but for their help level, and a quiz's questions are never shown."""

from typing import Any

from django import forms
from django.contrib import admin
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from unfold.widgets import UnfoldAdminTextareaWidget, UnfoldAdminTextInputWidget

from console.frame.access import current_course
from console.material.base import MaterialAdmin
from console.material.wording import WORK_STATES
from learners.graded import declared_as, set_texts, texts_of
from learners.models import GradedWork
from learners.models.graded import HELP_LEVELS
from orchestrator import tasks
from orchestrator.models import Job

LONGEST_TEXT = 100_000

_FROM_MOODLE = ["title", "kind", "opens_at", "closes_at", "known_text"]


class DeclaredWorkForm(forms.ModelForm[GradedWork]):
    title = forms.CharField(
        label=_("Title"),
        widget=UnfoldAdminTextInputWidget,
        max_length=255,
        help_text=_("As students call it, such as “Homework 2: break-even”."),
    )
    text = forms.CharField(
        label=_("Text"),
        widget=UnfoldAdminTextareaWidget,
        max_length=LONGEST_TEXT,
        help_text=_("The questions, without answers."),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["text"] = "\n\n".join(texts_of(self.instance))

    def clean_title(self) -> str:
        title: str = self.cleaned_data["title"]
        course = self.instance.course if self.instance.pk else self.cleaned_data.get("course")
        if course and declared_as(course, title) not in (None, self.instance):
            raise forms.ValidationError(_("The course already has work with this title."))
        return title


@admin.register(GradedWork)
class GradedWorkAdmin(MaterialAdmin[GradedWork]):
    addable = True
    lead = _(
        "The tutor recognises these assignments and quizzes, and limits its help with them. Moodle’s appear by "
        "themselves; add any other work here."
    )
    list_display = ["title", "kind", "standing", "closes_at", "help_given"]
    list_filter = ["kind"]
    list_select_related = ["course"]
    search_fields = ["title"]
    ordering = ["title"]
    actions = None

    def has_delete_permission(self, request: HttpRequest, obj: GradedWork | None = None) -> bool:
        return obj is not None and obj.module_id is None and self.may_change(request)

    def get_fields(self, request: HttpRequest, obj: GradedWork | None = None) -> list[Any]:
        if obj and obj.module_id:
            return [*_FROM_MOODLE, "help_level"]
        text = "text" if self.may_change(request) else "declared_text"
        return [*([] if obj else ["course"]), "title", text, "opens_at", "closes_at", "help_level"]

    def get_readonly_fields(self, request: HttpRequest, obj: GradedWork | None = None) -> list[str]:
        return _FROM_MOODLE if obj and obj.module_id else ["declared_text"]

    def get_form(self, request: HttpRequest, obj: GradedWork | None = None, change: bool = False, **kwargs: Any) -> Any:
        form = forms.ModelForm if obj and obj.module_id else DeclaredWorkForm
        return super().get_form(request, obj, change, form=form, **kwargs)

    def changeform_view(
        self, request: HttpRequest, object_id: str | None = None, *args: Any, **kwargs: Any
    ) -> HttpResponse:
        """Dates are typed and shown in the site's time zone."""
        work = self.get_object(request, object_id or "")
        course = work.course if work else current_course(request)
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

    @admin.display(description=_("state"))
    def standing(self, work: GradedWork) -> str:
        return str(WORK_STATES[work.state])

    @admin.display(description=_("Text"))
    def declared_text(self, work: GradedWork) -> str:
        return "\n\n".join(texts_of(work))

    @admin.display(description=_("help allowed"))
    def help_given(self, work: GradedWork) -> str:
        level = str(HELP_LEVELS[work.help_level or work.course.graded_help])
        return level if work.help_level else gettext("%(level)s (as the course)") % {"level": level}

    @admin.display(description=_("recognised by"))
    def known_text(self, work: GradedWork) -> str:
        count = sum(bool(text.strip()) for text in texts_of(work))
        if not count:
            return gettext("Its name alone: Moodle gave no text for it.")
        return gettext("Its name, and texts from Moodle: %(count)d") % {"count": count}
