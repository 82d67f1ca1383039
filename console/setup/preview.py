"""The real chat page, framed, with the viewer as a stand-in student."""

from datetime import timedelta
from typing import Any

from django import forms
from django.db.models import OuterRef, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from console.frame.pages import CoursePage
from console.policy.words import STRATEGIES
from courses.previews import preview_of, start_preview
from courses.tokens import issue_token
from domain.vocabulary import Level
from orchestrator.models import Run

TOKEN_LIFETIME = timedelta(hours=1)  # opening the page again brings a new one
TURNS_LISTED = 10


class LevelForm(forms.Form):
    level = forms.TypedChoiceField(
        label=_("The student’s level"),
        choices=[
            (Level.BASIC.value, _("Basic: is struggling")),
            (Level.INTERMEDIATE.value, _("Intermediate: knows some of it")),
            (Level.ADVANCED.value, _("Advanced: has mastered it")),
        ],
        coerce=Level,
        widget=forms.RadioSelect,
    )


class PreviewTurns(CoursePage):
    """The list beside the chat, which the page fetches again as the chat goes on."""

    template_name = "console/setup/preview_turns.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        self.preview = preview_of(self.request.user.pk or 0, self.course)
        if self.preview:
            runs = Run.objects.filter(turn=OuterRef("pk")).order_by("-attempt")
            turns = self.preview.stand_in.turns.filter(conversation__deleted_at=None).exclude(finished_at=None)
            turns = turns.only("enrolment", "message", "strategy").annotate(run_id=Subquery(runs.values("pk")[:1]))
            kwargs["turns"] = [
                (turn, STRATEGIES.get(turn.strategy)) for turn in turns.order_by("-created_at")[:TURNS_LISTED]
            ]
        return super().get_context_data(**kwargs)


class PreviewPage(PreviewTurns):
    title = _("Try it as a student")
    template_name = "console/setup/preview.html"
    assistants_may_post = True

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        context = super().get_context_data(**kwargs)
        context.setdefault("form", LevelForm(initial={"level": self.preview.level if self.preview else Level.BASIC}))
        return context | {"token": self.preview and issue_token(self.preview.stand_in, TOKEN_LIFETIME)}

    def post(self, request: HttpRequest) -> HttpResponse:
        form = LevelForm(request.POST)
        if not form.is_valid():
            return self.render_to_response(self.get_context_data(form=form))
        start_preview(request.user.pk or 0, self.course, form.cleaned_data["level"])
        return redirect("console:preview", self.course.pk)
