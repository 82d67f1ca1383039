from typing import Any

from django import forms
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _

from orchestrator.corrections.details import Names
from orchestrator.corrections.publishing import MAX_QUESTION_CHARACTERS, blocks_of
from orchestrator.handoffs.actions import MAX_REPLY_CHARACTERS

_NAMED = _(
    "“%(name)s” is a student’s name, and the whole class may read this. Take it out, or, if it means something else "
    "here, write it in lower case or reword it."
)


def suggested_question(message: str, names: Names) -> str:
    return Truncator(names.taken_out_of(message)).chars(MAX_QUESTION_CHARACTERS)


class CorrectionForm(forms.Form):
    question = forms.CharField(
        label=_("The question, as any student might ask it"),
        help_text=_("The whole class may read it. Keep it short, and check that nothing in it tells who asked."),
        max_length=MAX_QUESTION_CHARACTERS,
        widget=forms.Textarea({"rows": 2}),
    )
    answer = forms.CharField(
        label=_("The right answer"),
        help_text=_("Write whole sentences that make sense by themselves. Markdown and mathematics work."),
        max_length=MAX_REPLY_CHARACTERS,
        widget=forms.Textarea({"rows": 8}),
    )

    def __init__(self, *args: Any, names: Names, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.names = names

    def clean_question(self) -> str:
        return self._nameless(" ".join(self.cleaned_data["question"].split()))

    def clean_answer(self) -> str:
        if not blocks_of(self.cleaned_data["answer"]):
            raise forms.ValidationError(_("Write the answer as ordinary text, not only as a heading or a picture."))
        return self._nameless(self.cleaned_data["answer"])

    def _nameless(self, text: str) -> str:
        if name := self.names.first_in(text):
            raise forms.ValidationError(_NAMED, params={"name": name})
        return text
