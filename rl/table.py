"""Reading the Q-table, and teaching it with rewards."""

from collections import Counter
from dataclasses import asdict, dataclass
from uuid import UUID

from django.db import transaction
from django.db.models import F

from rl.models import QValue, Reward
from rl.policy import State, Tally


@dataclass(frozen=True)
class RatedAnswer:
    turn_id: UUID
    course_id: int
    student_id: int
    state: State | None  # the state in which the strategy was chosen; None if the answer teaches nothing
    strategy: str
    model: str = ""
    prompt_version: str = ""


def tallies_for(course_id: int, state: State) -> dict[str, Tally]:
    return {cell.strategy: cell.tally for cell in QValue.objects.filter(course_id=course_id, **asdict(state))}


@transaction.atomic
def record_reward(answer: RatedAnswer, value: int, source: Reward.Source) -> Reward:
    """Give a turn its one reward. A higher source replaces a lower one, and only thumbs can be changed."""
    reward, created = Reward.objects.select_for_update().get_or_create(
        turn_id=answer.turn_id,
        defaults={
            "student_id": answer.student_id,
            "cell": _cell_of(answer),
            "value": value,
            "source": source,
            "model": answer.model,
            "prompt_version": answer.prompt_version,
        },
    )
    if created:
        _count(reward.cell_id, added=value)
    elif source > reward.source or source == reward.source == Reward.Source.THUMBS:
        _count(reward.cell_id, added=value, removed=reward.value)
        reward.value, reward.source = value, source
        reward.save(update_fields=["value", "source"])
    return reward


def _cell_of(answer: RatedAnswer) -> QValue | None:
    if answer.state is None:
        return None
    return QValue.objects.get_or_create(course_id=answer.course_id, strategy=answer.strategy, **asdict(answer.state))[0]


def _count(cell_id: int | None, added: int, removed: int | None = None) -> None:
    """Q ← (Q·n + R)/(n + 1) in one UPDATE. Q·n is taken from the counts, so that no rounding error builds up."""
    if cell_id is None:
        return
    change = Counter([added])
    if removed is not None:
        change[removed] -= 1
    positive, neutral, negative = F("positive") + change[1], F("neutral") + change[0], F("negative") + change[-1]
    QValue.objects.filter(pk=cell_id).update(
        positive=positive,
        neutral=neutral,
        negative=negative,
        q=(positive - negative) * 1.0 / (positive + neutral + negative),
    )
