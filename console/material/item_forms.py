"""The forms for uploading a bank, and for editing a question with its key."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise
from unfold.widgets import UnfoldAdminDecimalFieldWidget, UnfoldAdminTextareaWidget

from courses.models import Course
from domain.exercises import Answer, Exercise, Kind
from learners import items
from learners.items import Item


class BankForm(forms.Form):
    course = forms.ModelChoiceField(Course.objects.none(), widget=forms.HiddenInput)
    file = forms.FileField(label=_("File"), help_text=_("Moodle XML or GIFT."))


class ItemForm(forms.ModelForm[Item]):
    """`form_for` adds the fields of one question."""

    answer_fields: list[str]
    exercise: Exercise

    def clean(self) -> dict[str, Any] | None:
        if self.errors or not self.is_reworded:
            self.exercise = self.instance.exercise
            return None
        answers = []
        for number, original in enumerate(_lines_of(self.instance.exercise)):
            entered = {part: self.cleaned_data.get(f"{part}_{number}") for part in Answer.model_fields}
            if entered["value"]:
                # The form rounds a credit, and three thirds must still make a whole.
                credit = (entered["credit"] or 0) / 100 if f"credit_{number}" in self.changed_data else original.credit
                feedback, tolerance = _unix(entered["feedback"]), entered["tolerance"] or 0
                answers.append(
                    Answer(value=_unix(entered["value"]), credit=credit, feedback=feedback, tolerance=tolerance)
                )
        try:
            self.exercise = items.reworded(self.instance.exercise, _unix(self.cleaned_data["stem"]), answers)
        except ValueError as fault:
            raise forms.ValidationError(
                _("This question cannot be used: %(cause)s.") % {"cause": items.cause_of(fault)}
            ) from fault
        return None

    @property
    def is_reworded(self) -> bool:
        """A browser sends other line endings than it was given, which is no change."""
        texts = [name for name in self.changed_data if name not in ("state", "concept")]
        return any(_unix(self.cleaned_data.get(name)) != _unix(self[name].initial) for name in texts)


def form_for(item: Item) -> type[ItemForm]:
    exercise = item.exercise
    rows = [_fields_of(line, number, exercise.kind) for number, line in enumerate(_lines_of(exercise))]
    fields = {name: field for row in rows for name, field in row.items()}
    stem = forms.CharField(label=_("Question"), initial=exercise.stem, widget=_box(4, 80), help_text="Markdown.")
    return type("QuestionForm", (ItemForm,), {"stem": stem, **fields, "answer_fields": list(fields)})


def _lines_of(exercise: Exercise) -> list[Answer]:
    return [*items.key_lines(exercise), *[Answer(value="", credit=0)] * (exercise.kind is not Kind.TRUE_FALSE)]


def _fields_of(line: Answer, number: int, kind: Kind) -> dict[str, forms.Field]:
    def text(label: StrOrPromise, initial: str, disabled: bool = False) -> forms.Field:
        return forms.CharField(label=label, initial=initial, required=False, disabled=disabled, widget=_box(2, 30))

    if kind is Kind.MATCHING:
        return {
            f"feedback_{number}": text(_("Item to match"), line.feedback),
            f"value_{number}": text(_("Goes with"), line.value),
        }
    fields = {
        f"value_{number}": text(_("Answer"), line.value, disabled=kind is Kind.TRUE_FALSE),
        f"credit_{number}": forms.FloatField(
            label=_("Credit, out of 100"),
            widget=UnfoldAdminDecimalFieldWidget,
            initial=round(line.credit * 100, 3),
            required=False,
            min_value=-100,
            max_value=100,
        ),
        f"feedback_{number}": text(_("Comment for the student"), line.feedback),
    }
    if kind is Kind.NUMERICAL:
        fields[f"tolerance_{number}"] = forms.FloatField(
            label=_("Give or take"),
            widget=UnfoldAdminDecimalFieldWidget,
            initial=line.tolerance,
            required=False,
            min_value=0,
        )
    return fields


def _box(rows: int, columns: int) -> Any:
    return UnfoldAdminTextareaWidget({"rows": rows, "cols": columns})


def _unix(text: object) -> str:
    return str(text or "").replace("\r\n", "\n")
