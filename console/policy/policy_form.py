from typing import Any

from django import forms

from domain.strategies import DEFAULT_STRATEGIES
from rl.models import Policy

PIN_FIELDS = {intent: f"pin_{intent}" for intent in DEFAULT_STRATEGIES}
BAN_FIELDS = {intent: f"ban_{intent}" for intent in DEFAULT_STRATEGIES}


class _Form(forms.ModelForm[Policy]):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for field in self.fields.values():
            field.show_hidden_initial = True
        for intent, strategies in DEFAULT_STRATEGIES.items():
            self.initial[PIN_FIELDS[intent]] = self.instance.pins.get(intent, "")
            self.initial[BAN_FIELDS[intent]] = [
                name for name in strategies if name not in self.instance.allowed(intent)
            ]

    def clean(self) -> dict[str, Any] | None:
        # A page left open must not undo what the guard or a colleague has changed since.
        typed = self.cleaned_data
        typed |= {name: self.initial[name] for name in typed if name not in self.changed_data}
        self.instance.pins = {intent: typed[field] for intent, field in PIN_FIELDS.items() if typed.get(field)}
        self.instance.bans = [
            f"{intent}:{name}" for intent, field in BAN_FIELDS.items() for name in typed.get(field, [])
        ]
        return super().clean()


def _pin_and_ban_fields() -> dict[str, forms.Field]:
    fields: dict[str, forms.Field] = {}
    for intent, strategies in DEFAULT_STRATEGIES.items():
        named = [(name, name) for name in strategies]
        fields[PIN_FIELDS[intent]] = forms.ChoiceField(
            label=f"For {intent} messages, always use", choices=[("", "(let the tutor choose)"), *named], required=False
        )
        fields[BAN_FIELDS[intent]] = forms.MultipleChoiceField(
            label=f"For {intent} messages, never use",
            choices=named,
            required=False,
            widget=forms.CheckboxSelectMultiple,
        )
    return fields


PolicyForm = type("PolicyForm", (_Form,), _pin_and_ban_fields())
