"""Where a course's sources disagree, and the teacher's last word on it."""

from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.utils.translation import gettext_lazy as _

from console.frame.admins import CourseScopedAdmin
from domain.authority import Authority
from domain.claims import Clash
from knowledge.conflicts import decide, in_order, upheld_claim, written_at
from knowledge.models import Claim, Conflict

PAGE = 25
_CLASHES = {
    Clash.NUMBER: _("The numbers differ"),
    Clash.DATE: _("The dates or times differ"),
    Clash.NEGATION: _("One denies what the other says"),
    Clash.OPPOSITE: _("They say opposite things"),
}
_DECISIONS = {
    "first": _("The first is right"),
    "second": _("The second is right"),
    "dismissed": _("They do not conflict"),
    "open": _("Undecided"),
}
_ORIGINS = {
    Authority.CORRECTION: _("a correction"),
    Authority.TEACHER: _("by a teacher"),
    Authority.TEXTBOOK: _("the course’s textbook"),
    Authority.OPEN: _("an open textbook"),
    Authority.WEB: _("from the web"),
}


class DecisionForm(forms.Form):
    decision = forms.ChoiceField(choices=_DECISIONS.items())


@admin.register(Conflict)
class ConflictAdmin(CourseScopedAdmin[Conflict]):
    course_path = "ruling__course"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Conflict]:
        conflicts = Conflict.objects.flagged().filter(pk__in=super().get_queryset(request))
        ordered = conflicts.order_by("ruling__dismissed", "ruling__upheld", "-contradiction", "pk")
        return ordered.with_sources().select_related("ruling__course")

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        page = Paginator(self.get_queryset(request), PAGE).get_page(request.GET.get("page"))
        return self._page(request, list(page), page=page)

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        if (conflict := self.get_object(request, object_id)) is None:
            raise Http404
        if not (form := DecisionForm(request.POST)).is_valid():
            return self._page(request, [conflict])
        decision = form.cleaned_data["decision"]
        right = {"first": conflict.first, "second": conflict.second}.get(decision)
        decide(conflict, dismissed=decision == "dismissed", right=right)
        self.message_user(request, _("Saved: %(decision)s.") % {"decision": _DECISIONS[decision]})
        return redirect("admin:knowledge_conflict_changelist")

    def _page(self, request: HttpRequest, conflicts: list[Conflict], **more: object) -> HttpResponse:
        context = self.admin_site.each_context(request) | {
            "title": _("Conflicting sources"),
            "conflicts": [_described(conflict) for conflict in conflicts],
            "decisions": _DECISIONS if self.may_change(request) else {},
        }
        return TemplateResponse(request, "console/inbox/conflicts.html", context | more)


def _described(conflict: Conflict) -> dict[str, Any]:
    decision = {conflict.first: "first", conflict.second: "second", None: "open"}[upheld_claim(conflict)]
    decision = "dismissed" if conflict.ruling.dismissed else decision
    by_code = conflict.contradiction > conflict.ruling.course.conflict_contradiction
    leading = None if conflict.ruling.dismissed else in_order(conflict)[0]
    return {
        "pk": conflict.pk,
        "reason": _CLASHES[Clash(conflict.clash)] if by_code else _("The chat model sees a contradiction"),
        "decision": decision,
        "state": _DECISIONS[decision],
        "sides": [_side(claim, leads=claim == leading) for claim in (conflict.first, conflict.second)],
    }


def _side(claim: Claim, *, leads: bool) -> dict[str, Any]:
    passage, document = claim.passage, claim.passage.document
    headings = [heading for heading in passage.headings[-1:] if heading not in passage.locator]
    return {
        "sentence": claim.sentence,
        "place": " › ".join(dict.fromkeys(filter(None, [document.name, *headings, passage.locator]))),
        "origin": _ORIGINS[Authority(document.authority)],
        "dated": str(document.year) if document.year else written_at(claim).date(),
        "leads": leads,
    }
