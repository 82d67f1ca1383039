"""The policy's numbers, which few teachers need to touch."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from console.policy import words
from console.policy.base import PolicyPage
from rl import controls
from rl.changes import TUNING
from rl.models import Policy


class TuningForm(forms.ModelForm[Policy]):
    class Meta:
        model = Policy
        fields = TUNING
        labels = words.SETTINGS
        help_texts = {
            "trial_cap": _("A trial tests another way of teaching. Trials die down by themselves as evidence grows."),
            "shares_evidence": _("Both ways. Only counts of reactions are shared."),
            "gate_feedback": _(
                "How many good or bad reactions a way of teaching needs before the tutor may prefer it."
            ),
            "gate_margin": _("How far ahead it must be: 0.1 is five more good reactions in 100."),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.label_suffix = ""
        for field in self.fields.values():
            field.show_hidden_initial = True  # a page left open saves only what was changed on it


class TuningPage(PolicyPage):
    title = _("Fine tuning")
    template_name = "console/policy/tuning.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(**{"form": TuningForm(instance=self.course.policy)} | kwargs)

    def post(self, request: HttpRequest) -> HttpResponse:
        form = TuningForm(request.POST, instance=self.course.policy)
        if not form.is_valid():
            return self.render_to_response(self.get_context_data(form=form))
        with self.changing() as author, controls.editing(self.course, author) as policy:
            for name in form.changed_data:
                setattr(policy, name, form.cleaned_data[name])
        return redirect("console:policy-tuning", self.course.pk)
