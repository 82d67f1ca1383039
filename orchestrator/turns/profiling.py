"""What a student's profile learns from a turn's reward."""

from django.db.models.signals import post_save
from django.dispatch import receiver

from domain.strategies import agents_of
from learners.profile.leanings import Rated, Style
from learners.profile.notes import note_whether_it_helped
from learners.profile.preferences import note_reward
from orchestrator.models import Outcome, Turn
from rl.cells import Source
from rl.models import Reward

_WEIGHTS: dict[int, float] = {Source.KEYWORDS: 0.5, Source.THUMBS: 1, Source.PRACTICE: 1.5}
_AGENTS_STYLES = {
    "pedagogical": {"order": "theory", "pace": "overview"},
    "technical": {"order": "examples", "pace": "steps"},
}


@receiver(post_save, sender=Reward)
def learn_from_reward(instance: Reward, created: bool, **_: object) -> None:
    if created and not instance.value:  # as after most turns
        return
    turn = (
        Turn.objects.only("enrolment", "created_at", "outcome", "strategy", "style").filter(pk=instance.turn_id).first()
    )
    if turn is None:
        return
    if instance.source != Source.PRACTICE:  # a note says only what the student said
        note_whether_it_helped(turn.enrolment_id, turn.pk, instance.value)
    if turn.outcome == Outcome.TAUGHT:  # a quotation has no style
        answer = Rated({**_style_of(turn.strategy), **turn.style}, instance.value, _WEIGHTS[instance.source])
        note_reward(turn.enrolment_id, turn.pk, turn.created_at, answer)


def _style_of(strategy: str) -> Style:
    """Of a pair, the first agent decides what comes first, and the second adds the steps."""
    styles = [_AGENTS_STYLES[agent] for agent in agents_of(strategy) if agent in _AGENTS_STYLES]
    return {"order": styles[0]["order"], "pace": styles[-1]["pace"]} if styles else {}
