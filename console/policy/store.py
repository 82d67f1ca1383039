"""What the tutor has learnt about teaching this course, with the ways to overrule it."""

from typing import Any

from django.core.exceptions import ValidationError
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from console.frame.exports import csv_response
from console.policy import gain, words
from console.policy.base import PolicyPage
from console.policy.heat_map import heat_map
from console.policy.history import in_words
from domain.strategies import DEFAULT_STRATEGIES
from rl import controls
from rl.changes import Action
from rl.models import Policy
from rl.watching import logged_reactions

MOST_REACTIONS_READ = 20_000
CHANGES_ON_A_PAGE = 10
_WAYS = {f"{intent}:{name}" for intent, names in DEFAULT_STRATEGIES.items() for name in names}


class StorePage(PolicyPage):
    title = _("Ways of teaching")
    template_name = "console/policy/store.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        policy, only = self.course.policy, self.only_students
        page = Paginator(self.course.policy_changes.all(), CHANGES_ON_A_PAGE).get_page(self.request.GET.get("page"))
        return super().get_context_data(
            policy=policy,
            modes=words.MODES,
            kinds=heat_map(policy, only),
            own_groups_only=only is not None,
            gain=gain.describe(logged_reactions(policy.pk, most=MOST_REACTIONS_READ, of=only)),
            page=page,
            changes=[(change, in_words(change)) for change in page],
        )

    def post(self, request: HttpRequest) -> HttpResponse:
        with self.changing() as author, controls.editing(self.course, author) as policy:
            _apply(request.POST, policy)
        return redirect("console:policy", self.course.pk)


def _apply(sent: QueryDict, policy: Policy) -> None:
    """Each button says what it wants, never "toggle", so pressing it twice does no harm."""
    way = str(sent.get("way", ""))
    intent, _colon, strategy = way.partition(":")
    match sent.get("action"):
        case None if sent.get("mode") in words.MODES:
            policy.mode = str(sent["mode"])
        case Action.FREEZE | Action.UNFREEZE as action:
            policy.frozen = action == Action.FREEZE
        case Action.PIN if way in _WAYS:
            policy.pins[intent] = strategy
        case Action.UNPIN if way in _WAYS:
            policy.pins = {kind: pin for kind, pin in policy.pins.items() if (kind, pin) != (intent, strategy)}
        case Action.BAN if way in _WAYS:
            policy.bans = sorted({*policy.bans, way})
        case Action.ALLOW if way in _WAYS:
            policy.bans = sorted({*policy.bans} - {way})
        case _:
            raise ValidationError(_("There is no such choice. Nothing was changed."))


class TableExport(PolicyPage):
    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        header = [
            *(_("Kind of question"), _("Level and mood"), _("Way of teaching"), *words.REACTIONS.values(), "Q"),
            *(_("Good in 100, at least"), _("Good in 100, at most"), _("Share of next answers"), _("Gate")),
        ]
        rows = (
            [
                *(kind.name, row.student, square.name, tally.positive, tally.negative, tally.neutral, tally.q),
                *(*square.interval, square.standing.share, _("Gate open") if row.gate_is_open else _("Gate closed")),
            ]
            for kind in heat_map(self.course.policy, self.only_students)
            for row in kind.rows
            for square in row.squares
            for tally in [square.standing.tally]
        )
        return csv_response(f"{self.course.code}-policy", header, rows)


class ChangesExport(PolicyPage):
    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        changes = self.course.policy_changes.all()
        rows = ([change.at, change.author or _("The tutor"), in_words(change)] for change in changes)
        return csv_response(f"{self.course.code}-policy-changes", [_("When"), _("Who"), _("What changed")], rows)
