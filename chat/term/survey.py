"""Answering the survey."""

from contextlib import suppress

from django import forms
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from chat.term.pages import StudentPage
from courses.models import Enrolment
from learners.survey import answering
from learners.survey.statements import FEWEST_ANSWERS, LONGEST_COMMENT, SCALE, STATEMENTS


class _Comment(forms.CharField):
    def to_python(self, value: str | None) -> str | None:
        """A browser counts a line break as one character, and sends two."""
        return super().to_python(value and value.replace("\r\n", "\n"))


class SurveyForm(forms.Form):
    def __init__(self, data: QueryDict | None = None) -> None:
        super().__init__(data, label_suffix="")
        for key, statement in STATEMENTS.items():
            self.fields[key] = forms.TypedChoiceField(
                label=statement, choices=list(SCALE.items()), coerce=int, widget=forms.RadioSelect
            )
        self.fields["comment"] = _Comment(
            label=_("What should be better? (optional)"),
            help_text=_("Your teachers will read your exact words, so leave out names. Nobody can reply to them."),
            required=False,
            max_length=LONGEST_COMMENT,
            widget=forms.Textarea({"rows": 4}),
        )


class SurveyPage(StudentPage):
    name = "survey"

    def get(self, request: HttpRequest, enrolment: Enrolment) -> HttpResponse:
        if (survey := answering.open_survey(enrolment)) is None:
            return self._closed()
        mark = survey.marks.filter(enrolment=enrolment).first()
        if mark and mark.answered:
            return self.say(_("Thank you"), _("Your answers have been added to the class’s, without your name."))
        return self._ask(SurveyForm(), declined=mark is not None)

    def post(self, request: HttpRequest, enrolment: Enrolment) -> HttpResponse:
        if (survey := answering.open_survey(enrolment)) is None:
            return self._closed()
        if "decline" in request.POST:
            answering.decline(survey, enrolment)
        elif (form := SurveyForm(request.POST)).is_valid():
            with suppress(answering.AlreadyAnswered):
                answering.answer(survey, enrolment, form.cleaned_data, form.cleaned_data["comment"])
        else:
            return self._ask(form, status=400)
        return redirect(request.path)

    def _ask(self, form: SurveyForm, *, declined: bool = False, status: int = 200) -> HttpResponse:
        context = {"title": _("How do you find the tutor?"), "fewest": FEWEST_ANSWERS}
        return self.show("survey", {**context, "form": form, "declined": declined}, status)

    def _closed(self) -> HttpResponse:
        return self.say(_("The survey is closed"), _("You can close this tab and go back to the chat."), status=404)
