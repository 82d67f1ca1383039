"""One question of a check, as a form."""

from html import unescape

from django import forms
from django.http import QueryDict
from django.utils.html import strip_tags
from django.utils.safestring import SafeString, mark_safe
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from chat.rendering import render_reply
from domain.exercises import Exercise, Kind, Option, Response
from domain.exercises.wording import LONGEST_ANSWER

_FITS_A_SELECT = 40  # characters


class QuestionForm(forms.Form):
    def __init__(self, exercise: Exercise, earlier: Response, data: QueryDict | None = None) -> None:
        super().__init__(data, label_suffix="")
        self.exercise, self.stem = exercise, _html(exercise.stem)
        self.listed: list[SafeString] = []  # a select holds one short line, so its options are also shown in full
        choices = [(option.id, _html(option.text)) for option in exercise.options]
        if exercise.kind is Kind.MATCHING:
            self.listed = [html for _id, html in choices]
            lines = [("", "—"), *((option.id, self._one_line(option)) for option in exercise.options)]
            for prompt in exercise.prompts:
                self.fields[f"pair-{prompt.id}"] = forms.ChoiceField(
                    label=_html(prompt.text), choices=lines, initial=earlier.pairs.get(prompt.id)
                )
        elif exercise.multiple:
            self.fields["options"] = forms.MultipleChoiceField(
                label=_("Choose all that apply"),
                choices=choices,
                widget=forms.CheckboxSelectMultiple,
                initial=earlier.options,
            )
        elif choices:
            self.fields["option"] = forms.ChoiceField(
                label=_("Choose one"), choices=choices, widget=forms.RadioSelect, initial=earlier.options
            )
        else:
            self.fields["text"] = forms.CharField(
                label=_("Your answer"), max_length=LONGEST_ANSWER, initial=earlier.text
            )
            self.fields["text"].widget.attrs["autocomplete"] = "off"  # or the first check's answer is suggested

    @property
    def response(self) -> Response:
        given = self.cleaned_data
        return Response(
            options=[given["option"]] if "option" in given else given.get("options", []),
            text=given.get("text", ""),
            pairs={prompt.id: given[f"pair-{prompt.id}"] for prompt in self.exercise.prompts},
        )

    def _one_line(self, option: Option) -> str:
        html, letter = _html(option.text), self.exercise.labels.get(option.id, "")
        return letter if "<math" in html else f"{letter}) {Truncator(unescape(strip_tags(html))).chars(_FITS_A_SELECT)}"


def _html(markdown: str) -> SafeString:
    """The renderer escapes whatever the question holds."""
    return mark_safe(render_reply(markdown).strip())
