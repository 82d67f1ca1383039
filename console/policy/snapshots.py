"""Saving, restoring and forgetting what a course has learnt. Whatever removes evidence is confirmed first."""

import json
from typing import Any

from django.core.exceptions import ValidationError
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.utils.translation import gettext_lazy as _

from console.policy.base import PolicyPage
from rl import controls
from rl.changes import Action
from rl.models import MOST_NOTE_CHARACTERS

SNAPSHOTS_ON_A_PAGE = 20
_QUESTIONS = {
    Action.RESET.value: _("Reset everything that the tutor has learnt in this course?"),
    Action.RESTORE.value: _("Replace what the tutor has learnt with snapshot %(target)s?"),
    Action.AGE.value: _("Forget the reactions to the answers of this model and prompt?"),
}


class SnapshotsPage(PolicyPage):
    title = _("Snapshots")
    template_name = "console/policy/snapshots.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        snapshots = Paginator(self.course.policy_snapshots.defer("cells"), SNAPSHOTS_ON_A_PAGE)
        return super().get_context_data(
            page=snapshots.get_page(self.request.GET.get("page")),
            footprints=[(json.dumps(key), key, value) for key, value in controls.footprints(self.course).items()],
            shows_counts=self.only_students is None,
            longest_note=MOST_NOTE_CHARACTERS,
            **kwargs,
        )

    def post(self, request: HttpRequest) -> HttpResponse:
        action, target = request.POST.get("action", ""), request.POST.get("target", "")
        if action in _QUESTIONS and "confirmed" not in request.POST:
            question = _QUESTIONS[action] % {"target": target}
            context = self.get_context_data(question=question, action=action, target=target)
            return TemplateResponse(request, "console/policy/confirm.html", context)
        with self.changing() as author:
            self._carry_out(action, target, author)
        return redirect("console:policy-snapshots", self.course.pk)

    def _carry_out(self, action: str, target: str, author: str) -> None:
        course = self.course
        snapshots = {str(snapshot.pk): snapshot for snapshot in course.policy_snapshots.defer("cells")}
        versions = {json.dumps(version): version for version in controls.footprints(course)}
        match action:
            case Action.SNAPSHOT:
                note = " ".join(self.request.POST.get("note", "").replace("\0", "").split())
                controls.take_snapshot(course, note, author)
            case Action.RESET:
                controls.reset(course, author)
            case Action.RESTORE if target in snapshots:
                controls.restore(snapshots[target], author)
            case Action.AGE if target in versions:
                controls.age_out(course, [versions[target]], author)
            case _:
                raise ValidationError(_("There is no such choice. Nothing was changed."))
