"""Starting a new term: inheriting from another course, or resetting this one."""

from typing import Any

from django import forms
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from console.frame.access import editable_courses_of
from console.frame.pages import CoursePage
from console.frame.reads import name_of_reader
from courses.models import Course
from orchestrator.models import Job
from orchestrator.tasks import request_job
from orchestrator.term.ending import reset
from orchestrator.term.inheriting import inherit, obstacle_for


class InheritForm(forms.Form):
    def __init__(self, sources: QuerySet[Course], data: Any = None) -> None:
        super().__init__(data)
        self.fields["source"] = forms.ModelChoiceField(sources, label=_("Earlier course"))


class ResetForm(forms.Form):
    code = forms.CharField(label=_("Type the course’s code to confirm"), max_length=100)

    def __init__(self, course: Course, data: Any = None) -> None:
        super().__init__(data)
        self.course = course

    def clean_code(self) -> str:
        if self.cleaned_data["code"].casefold() != self.course.code.casefold():
            raise ValidationError(_("That is not this course’s code. Nothing was erased."))
        return self.course.code


class HandoverPage(CoursePage):
    title = _("New term")
    template_name = "console/term/handover.html"

    def sources(self) -> QuerySet[Course]:
        return editable_courses_of(self.request).filter(site=self.course.site_id).exclude(pk=self.course.pk)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        own = {
            "inherit_form": InheritForm(self.sources()),
            "reset_form": ResetForm(self.course),
            "obstacle": obstacle_for(self.course),
            "has_sources": self.sources().exists(),
            "students": self.students.count(),
        }
        return super().get_context_data(**own | kwargs)

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return self._reset(request) if "code" in request.POST else self._inherit(request)

    def _inherit(self, request: HttpRequest) -> HttpResponse:
        form = InheritForm(self.sources(), request.POST)
        if not form.is_valid():
            return self.render_to_response(self.get_context_data(inherit_form=form))
        try:
            inherit(form.cleaned_data["source"], self.course, name_of_reader(request))
        except ValidationError as refusal:
            messages.error(request, refusal.messages[0])
        else:
            messages.success(request, _("Done. Concepts and questions appear once the material has been studied."))
        return redirect(request.path)

    def _reset(self, request: HttpRequest) -> HttpResponse:
        form = ResetForm(self.course, request.POST)
        if not form.is_valid():
            return self.render_to_response(self.get_context_data(reset_form=form))
        with transaction.atomic():
            reset(self.course)
            request_job(Job.Kind.TERM, self.course)
        messages.success(request, _("The course was reset, and its students’ data is being erased."))
        return redirect("console:term-report", self.course.pk)
