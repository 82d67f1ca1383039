"""The turns behind a square of the heat map. It shows none of their words."""

from typing import Any

from django.core.paginator import Paginator
from django.db.models import Max
from django.http import Http404
from django.utils.translation import gettext_lazy as _

from console.policy import words
from console.policy.base import PolicyPage
from orchestrator.models import Turn
from rl.models import Reward

TURNS_ON_A_PAGE = 25
_PARTS = {"intent": words.INTENTS, "strategy": words.STRATEGIES, "level": words.LEVELS, "sentiment": words.MOODS}
_REACTIONS = {str(value): label for value, label in words.REACTIONS.items()}


class TurnsPage(PolicyPage):
    title = _("The answers behind these figures")
    template_name = "console/policy/turns.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        asked = self.request.GET
        where = {part: str(asked[part]) for part in _PARTS if part in asked}
        if any(value not in _PARTS[part] for part, value in where.items()):
            raise Http404
        cells = self.course.q_values.filter(**where)
        rewards = Reward.objects.filter(cell__in=cells, student__in=self.students.values("person"))
        if (reaction := asked.get("reaction", "")) in _REACTIONS:
            rewards = rewards.filter(value=int(reaction))
        page = Paginator(rewards.order_by("-answered_at", "-pk"), TURNS_ON_A_PAGE).get_page(asked.get("page"))
        return super().get_context_data(
            about=[_PARTS[part][value] for part, value in where.items()],
            reactions=_REACTIONS,
            reaction=reaction,
            page=page,
            rows=_rows(list(page)),
        )


def _rows(rewards: list[Reward]) -> list[dict[str, Any]]:
    turns = Turn.objects.filter(pk__in=[reward.turn_id for reward in rewards])
    columns = "pk", "conversation__deleted_at", "level", "sentiment", "basis"
    found = {turn["pk"]: turn for turn in turns.values(*columns).annotate(run=Max("runs"))}
    return [
        {
            "reward": reward,
            "reaction": words.REACTIONS[reward.value],
            "source": words.SOURCES[reward.source] if reward.value else "",
            **(_about(found[reward.turn_id]) if reward.turn_id in found else {}),
        }
        for reward in rewards
    ]


def _about(turn: Any) -> dict[str, Any]:
    return {
        "turn": None if turn["conversation__deleted_at"] else turn["pk"],
        "student": words.student_in(turn["level"], turn["sentiment"]),
        "basis": words.BASES.get(turn["basis"], ""),
        "run": turn["run"],
    }
