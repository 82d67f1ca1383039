from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from courses.models import Course
from learners.checks.setting import FEWEST_QUESTIONS, MOST_QUESTIONS, USUAL_QUESTIONS
from learners.checks.units import Unit, units_of
from learners.models import UnitCheck

_DATES = ["before_opens_at", "before_closes_at", "after_opens_at", "after_closes_at"]


class NewCheckForm(forms.Form):
    """Offers the units that have enough questions and no check yet."""

    def __init__(self, course: Course, data: QueryDict | None = None) -> None:
        super().__init__(data, label_suffix="")
        taken = set(course.unit_checks.values_list("unit", flat=True))
        free = [unit for unit in units_of(course) if unit.number not in taken]
        self.units = {str(unit.number): unit for unit in free if len(unit.items) >= FEWEST_QUESTIONS}
        self.lacking = [unit for unit in free if len(unit.items) < FEWEST_QUESTIONS]
        label = _("%(title)s (%(count)s questions to choose from)")
        choices = [(key, label % {"title": unit.title, "count": len(unit.items)}) for key, unit in self.units.items()]
        self.fields["unit"] = forms.ChoiceField(label=_("Unit"), choices=choices)
        self.fields["size"] = forms.IntegerField(
            label=_("Number of questions"),
            min_value=FEWEST_QUESTIONS,
            max_value=MOST_QUESTIONS,
            initial=USUAL_QUESTIONS,
        )

    @property
    def unit(self) -> Unit:
        return self.units[self.cleaned_data["unit"]]


class DatesForm(forms.ModelForm[UnitCheck]):
    class Meta:
        model = UnitCheck
        fields = _DATES
        widgets = {name: forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M") for name in _DATES}
