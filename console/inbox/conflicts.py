"""Where a course's sources disagree, and the teacher's last word on it."""

from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.html import format_html, format_html_join

from console.frame.access import courses_of
from console.frame.admins import CourseScopedAdmin, OwnCourseFilter
from domain.claims import Clash
from knowledge.conflicts import decide, in_order, upheld_claim, written_at
from knowledge.models import Claim, Conflict

_CLASHES = {
    Clash.NUMBER: "The numbers differ",
    Clash.DATE: "The dates or times differ",
    Clash.NEGATION: "One denies what the other says",
    Clash.OPPOSITE: "They say opposite things",
}
_DECISIONS = {
    "open": "Undecided: follow the source that ranks higher, and mention the other",
    "first": "The first is right",
    "second": "The second is right",
    "dismissed": "They do not conflict",
}


def decision_on(conflict: Conflict) -> str:
    if conflict.ruling.dismissed:
        return "dismissed"
    return {conflict.first: "first", conflict.second: "second", None: "open"}[upheld_claim(conflict)]


class DecisionForm(forms.ModelForm[Conflict]):
    decision = forms.ChoiceField(choices=_DECISIONS.items(), widget=forms.RadioSelect)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["decision"] = decision_on(self.instance)


@admin.register(Conflict)
class ConflictAdmin(CourseScopedAdmin[Conflict]):
    editable = True
    form = DecisionForm
    list_display = ["review", "claims"]
    list_filter = ["ruling__dismissed", ("ruling__course", OwnCourseFilter)]
    readonly_fields = ["first_claim", "second_claim", "reason", "leads"]
    fields = [*readonly_fields, "decision"]
    actions = ["dismiss"]
    ordering = ["ruling__dismissed", "-contradiction", "ruling", "pk"]

    class Media:
        css = {"all": ["console/conflicts.css"]}

    def get_queryset(self, request: HttpRequest) -> QuerySet[Conflict]:
        conflicts = Conflict.objects.flagged().filter(ruling__course__in=courses_of(request))
        return conflicts.with_sources().select_related("ruling__course")

    def save_model(self, request: HttpRequest, obj: Conflict, form: "forms.ModelForm[Conflict]", change: bool) -> None:
        decision = form.cleaned_data["decision"]
        decide(obj, dismissed=decision == "dismissed", right={"first": obj.first, "second": obj.second}.get(decision))

    @admin.display(description="first")
    def first_claim(self, conflict: Conflict) -> str:
        return _quoted(conflict.first)

    @admin.display(description="second")
    def second_claim(self, conflict: Conflict) -> str:
        return _quoted(conflict.second)

    @admin.display(description="why it was flagged")
    def reason(self, conflict: Conflict) -> str:
        if conflict.contradiction > conflict.ruling.course.conflict_contradiction:
            cause, score = _CLASHES[Clash(conflict.clash)], conflict.contradiction
        else:
            cause, score = "The chat model sees a contradiction", conflict.ruling.model_contradiction or 0
        return f"{cause} (topic {conflict.similarity:.2f}, contradiction {score:.2f})"

    @admin.display(description="answers follow")
    def leads(self, conflict: Conflict) -> str:
        decision = decision_on(conflict)
        if decision == "dismissed":
            return "Either: dismissed"
        side = "first" if in_order(conflict)[0] == conflict.first else "second"
        return f"The {side}, by {'rank' if decision == 'open' else 'a teacher’s choice'}"

    @admin.display(description="conflict")
    def review(self, conflict: Conflict) -> str:
        return f"{conflict.ruling.course.code}: {self.reason(conflict)}"

    def claims(self, conflict: Conflict) -> str:
        """In one cell, since columns side by side leave each too narrow to read."""
        lines = {
            "First": _quoted(conflict.first),
            "Second": _quoted(conflict.second),
            "Answers follow": self.leads(conflict),
        }
        return format_html_join("", "<p><b>{}:</b> {}</p>", lines.items())

    @admin.action(description="Dismiss the selected: they do not conflict")
    def dismiss(self, request: HttpRequest, selected: QuerySet[Conflict]) -> None:
        for conflict in selected:
            decide(conflict, dismissed=True)
        self.message_user(request, f"Dismissed: {len(selected)}.")


def _quoted(claim: Claim) -> str:
    passage, document = claim.passage, claim.passage.document
    headings = [heading for heading in passage.headings[-1:] if heading not in passage.locator]
    place = " › ".join(dict.fromkeys(filter(None, [document.name, *headings, passage.locator])))
    dated = document.year or written_at(claim).date()
    return format_html("{}<br><small>{} ({}, {})</small>", claim.sentence, place, document.authority, dated)
