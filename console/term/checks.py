"""The course's checks: setting one up, opening and closing it, and what the class gained."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext_lazy as _

from console.frame.exports import csv_response
from console.frame.pages import CoursePage
from console.term.checks_forms import DatesForm, NewCheckForm
from console.term.checks_words import CSV_HEADER, csv_row, gain_in_words, percent, phases_of
from domain.exercises import right_answer
from learners.checks import setting
from learners.checks.gain import FEWEST_STUDENTS
from learners.checks.results import UnitResult, unit_results
from learners.models import Phase, UnitCheck


class _Page(CoursePage):
    def summary(self, check: UnitCheck, result: UnitResult) -> dict[str, object]:
        gain = result.gain and gain_in_words(result.gain)
        return {"check": check, "phases": phases_of(check, result), "took_both": result.took_both, "gain": gain}

    def results(self) -> dict[int, UnitResult]:
        return {result.check_id: result for result in unit_results(self.course, self.students)}

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        own_groups_only = self.course.separate_groups and not self.may_edit
        return super().get_context_data(fewest=FEWEST_STUDENTS, own_groups_only=own_groups_only, **kwargs)

    @contextmanager
    def telling_refusals(self) -> Iterator[None]:
        try:
            yield
        except ValidationError as refusal:
            messages.error(self.request, " ".join(refusal.messages))


class ChecksPage(_Page):
    title = _("Unit checks")
    template_name = "console/term/checks.html"

    def get_context_data(self, form: forms.Form | None = None, **kwargs: Any) -> dict[str, Any]:
        checks, results = list(self.course.unit_checks.all()), self.results()
        return super().get_context_data(
            summaries=[self.summary(check, results[check.pk]) for check in checks if check.pk in results],
            form=(form or NewCheckForm(self.course)) if self.may_edit else None,
            **kwargs,
        )

    def post(self, request: HttpRequest) -> HttpResponse:
        form = NewCheckForm(self.course, request.POST)
        if form.is_valid():
            try:
                check = setting.set_check(self.course, form.unit, form.cleaned_data["size"])
            except ValidationError as refusal:
                form.add_error(None, refusal)
            else:
                messages.success(request, _("The check is set up. Read its questions, and then open it."))
                return redirect("console:check", self.course.pk, check.pk)
        return self.render_to_response(self.get_context_data(form))


class CheckPage(_Page):
    title = _("Unit checks")
    template_name = "console/term/check.html"

    def get_context_data(self, dates: forms.BaseForm | None = None, **kwargs: Any) -> dict[str, Any]:
        check = self._check()
        result = self.results()[check.pk]
        questions = [
            (question, right_answer(question.exercise), *map(percent, result.by_question.get(question.pk, (None,) * 2)))
            for question in check.questions.select_related("item")
        ]
        return super().get_context_data(
            summary=self.summary(check, result),
            questions=questions,
            dates=dates or DatesForm(instance=check),
            is_untouched=not setting.has_answers(check),
            **kwargs,
        )

    def post(self, request: HttpRequest, unit_check_id: int) -> HttpResponse:
        check = self._check()
        with self.telling_refusals():
            if "dates" in request.POST:
                if not (dates := DatesForm(request.POST, instance=check)).is_valid():
                    return self.render_to_response(self.get_context_data(dates))
                dates.save()
                messages.success(request, _("The dates are saved."))
            elif "delete" in request.POST:
                setting.delete_check(check)
                return redirect("console:checks", self.course.pk)
            else:
                _change(check, request.POST)
        if "from_list" in request.POST:
            return redirect("console:checks", self.course.pk)
        return redirect("console:check", self.course.pk, check.pk)

    def _check(self) -> UnitCheck:
        return get_object_or_404(self.course.unit_checks, pk=self.kwargs["unit_check_id"])


class ChecksExport(_Page):
    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return csv_response(f"{self.course.code}-unit-checks", CSV_HEADER, map(csv_row, self.results().values()))


def _change(check: UnitCheck, asked: QueryDict) -> None:
    questions = {str(question.pk): question for question in check.questions.all()}
    match str(asked.get("do", "")).split(":"):
        case ["open", phase] if phase in Phase.values:
            setting.open_now(check, Phase(phase))
        case ["close", phase] if phase in Phase.values:
            setting.close_now(check, Phase(phase))
        case ["swap", question] if question in questions:
            setting.swap_question(questions[question])
        case _other:
            raise ValidationError(_("There is no such choice. Nothing was changed."))
