"""The course's objectives and the teachers' instructions to the agents: editing, comparing and restoring."""

import re
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.text import normalize_newlines
from django.utils.translation import gettext_lazy as _

from console.frame.pages import CoursePage
from console.frame.reads import name_of_reader
from courses.instructions import ChangedMeanwhile, current_instructions, revise
from courses.models import Instructions

VERSIONS_A_PAGE = 15
CHANGED_MEANWHILE = _("Someone has just saved another version. Look at it in the history, then try again.")


class TypedText(forms.CharField):
    def to_python(self, value: Any) -> str:
        """A browser counts a line break as one character, and sends two."""
        return normalize_newlines(super().to_python(value) or "")


class InstructionsForm(forms.ModelForm[Instructions]):
    seen = forms.IntegerField(widget=forms.HiddenInput)

    class Meta:
        model = Instructions
        fields = Instructions.TEXTS
        field_classes = dict.fromkeys(Instructions.TEXTS, TypedText)
        widgets = dict.fromkeys(Instructions.TEXTS, forms.Textarea({"rows": 3}))


@dataclass(frozen=True)
class Change:
    label: str
    before: str
    after: str

    @property
    def pieces(self) -> list[tuple[str, str, str]]:
        """Runs of words: what was kept, what was removed and what was added."""
        old, new = re.split(r"(\s+)", self.before), re.split(r"(\s+)", self.after)
        return [
            ("".join(old[a:b]), "", "") if kind == "equal" else ("", "".join(old[a:b]), "".join(new[c:d]))
            for kind, a, b, c, d in SequenceMatcher(str.isspace, old, new, autojunk=False).get_opcodes()
        ]


def changes_between(old: Instructions, new: Instructions) -> list[Change]:
    return [
        Change(str(field.label), old.texts[name], new.texts[name])
        for name, field in InstructionsForm.base_fields.items()
        if old.texts.get(name) != new.texts.get(name)
    ]


class InstructionsPage(CoursePage):
    title = _("Objectives and instructions")
    template_name = "console/setup/instructions.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        current = current_instructions(self.course)
        page = Paginator(self.course.instructions.order_by("-number"), VERSIONS_A_PAGE).get_page(
            self.request.GET.get("page")
        )
        earlier = {
            each.number: each
            for each in self.course.instructions.filter(number__in=[version.number - 1 for version in page])
        }
        history = [(each, changes_between(earlier.get(each.number - 1, Instructions()), each)) for each in page]
        kwargs.setdefault("form", InstructionsForm(instance=current, initial={"seen": current.number}))
        return super().get_context_data(page=page, history=history, **kwargs)

    def post(self, request: HttpRequest) -> HttpResponse:
        form = InstructionsForm(request.POST)
        if form.is_valid():
            try:
                version = revise(
                    self.course, form.instance.texts, name_of_reader(request), seen=form.cleaned_data["seen"]
                )
                return _saved(self, version)
            except ChangedMeanwhile:
                messages.error(request, CHANGED_MEANWHILE)
                form = InstructionsForm(request.POST.dict() | {"seen": self.course.instructions_version})
        return self.render_to_response(self.get_context_data(form=form))


class ComparisonPage(CoursePage):
    """`?version=` against `?with=`, which is the one before it unless given. Posting restores the version."""

    title = _("Compare versions")
    template_name = "console/setup/comparison.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        version = self._version(self.request.GET.get("version", self.course.instructions_version))
        other = self._version(self.request.GET.get("with", max(0, version.number - 1)))
        older, newer = sorted([version, other], key=lambda each: each.number)
        return super().get_context_data(
            version=version,
            other=other,
            older=older,
            newer=newer,
            changes=changes_between(older, newer),
            numbers=range(self.course.instructions_version, -1, -1),
        )

    def post(self, request: HttpRequest) -> HttpResponse:
        old, seen = self._version(request.POST.get("version")), self._version(request.POST.get("seen"))
        try:
            return _saved(
                self,
                revise(self.course, old.texts, name_of_reader(request), seen=seen.number, restored_from=old.number),
            )
        except ChangedMeanwhile:
            messages.error(request, CHANGED_MEANWHILE)
            return redirect("console:instructions", self.course.pk)

    def _version(self, number: object) -> Instructions:
        if not str(number).isdecimal() or len(str(number)) > 9:
            raise Http404
        return (
            Instructions(number=0) if number in (0, "0") else get_object_or_404(self.course.instructions, number=number)
        )


def _saved(page: CoursePage, version: Instructions | None) -> HttpResponse:
    if version:
        messages.success(
            page.request,
            _("Saved as version %(number)d. It applies from the next message.") % {"number": version.number},
        )
    else:
        messages.info(page.request, _("Nothing has changed, so there is no new version."))
    return redirect("console:instructions", page.course.pk)
