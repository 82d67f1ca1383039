"""Reading the Q-table, and teaching it with rewards."""

from dataclasses import asdict, dataclass, field
from datetime import datetime
from functools import partial
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from domain.vocabulary import Intent
from rl import watching
from rl.cells import Source, State, Version
from rl.choice import Mode
from rl.evidence import MANY_VOICES
from rl.models import Policy, QValue, Reward
from rl.policy import Knowledge
from rl.sharing import lend, lent_by_others
from storage.prepared import prepared

# Of one student's reactions to a strategy for an intent, only the latest few count: too few to open the gate.
MOST_FROM_A_STUDENT = 3


@dataclass(frozen=True)
class RatedAnswer:
    turn_id: UUID
    course_id: int
    student_id: int
    state: State | None  # the state in which the strategy was chosen; None if the answer teaches nothing
    strategy: str
    version: Version = field(default_factory=Version)
    heuristic_strategy: str = ""
    heuristic_probability: float | None = None
    at: datetime = field(default_factory=timezone.now)


def knowledge_for(policy: Policy, state: State) -> Knowledge:
    rules = policy.rules
    if rules.mode is Mode.HEURISTIC:
        return Knowledge(rules)
    if rules.mode is Mode.GREEDY:
        cells = QValue.objects.filter(course=policy.pk, level=state.level, sentiment=state.sentiment)
        return Knowledge(rules, [row.load() for row in cells])
    voices = policy.voices.get(state.intent, 0)
    others = lent_by_others(policy.course, state.intent) if policy.shares_evidence else {}
    return Knowledge(rules, [row.load() for row in _cells(policy.pk, state.intent)], others, voices)


@transaction.atomic(savepoint=False)
def record_reward(answer: RatedAnswer, value: int, source: Source) -> Reward:
    """Give a turn its one reward. A higher source replaces a lower one, and only thumbs can be changed."""
    [policy] = _locked_policy(answer.course_id)
    reward = next(iter(_rewards(answer.turn_id)), None)
    if reward is None:
        reward, was_silent = _new_reward(answer, counts=not policy.frozen), True
    elif source > reward.source or source == reward.source == Source.THUMBS:
        was_silent = not reward.value
        if policy.frozen:
            reward.cell = None  # the table keeps the old value, which can then no longer be taken back
        _count(reward, times=-1)
    else:
        return reward
    reward.value, reward.source = value, source
    _count(reward)
    reward.save()

    if answer.state and reward.cell and (value or not was_silent):
        _uncount_repeats(reward, reward.cell)
        _count_voices(policy, answer.state.intent)
        # After the commit, so that no lock on the whole site's pool is held while a turn finishes.
        transaction.on_commit(partial(lend, answer.course_id, answer.state.intent), robust=True)
    if value and was_silent and reward.heuristic_probability:
        watching.note_reaction(policy)
    return reward


def withdraw_rewards(course_id: int, student_id: int) -> None:
    """Before they are deleted on request. If they stayed in the counts, the student could add as many again."""
    [policy] = _locked_policy(course_id)
    if policy.frozen:
        return
    intents = set()
    for reward in Reward.objects.filter(course=course_id, student=student_id).exclude(cell=None):
        assert reward.cell  # read one by one, as several may share a cell
        _count(reward, times=-1)
        intents.add(Intent(reward.cell.intent))
    for intent in intents:
        transaction.on_commit(partial(lend, course_id, intent), robust=True)


def _new_reward(answer: RatedAnswer, *, counts: bool) -> Reward:
    reward = Reward(turn_id=answer.turn_id, course_id=answer.course_id, student_id=answer.student_id)
    reward.model, reward.prompt_version = answer.version
    reward.answered_at = answer.at
    if answer.state:
        reward.got_heuristic = answer.strategy == answer.heuristic_strategy
        reward.heuristic_probability = answer.heuristic_probability
    if answer.state and counts:
        where = {"course_id": answer.course_id, "strategy": answer.strategy, **asdict(answer.state)}
        state = answer.state
        known = _cell(answer.course_id, answer.strategy, state.intent, state.level, state.sentiment)
        reward.cell = known[0] if known else QValue.objects.create(**where)  # the policy's lock keeps it single
    return reward


def _count(reward: Reward, times: int = 1) -> None:
    if reward.cell:
        cell = reward.cell.load()
        cell.count(reward.value, Source(reward.source), Version(reward.model, reward.prompt_version), times)
        reward.cell.store(cell)


def _uncount_repeats(reward: Reward, cell: QValue) -> None:
    alike = Reward.objects.filter(student=reward.student_id, value__in=(1, -1), cell__course=cell.course_id)
    alike = alike.filter(cell__intent=cell.intent, cell__strategy=cell.strategy)
    for repeat in alike.order_by("-answered_at", "-pk")[MOST_FROM_A_STUDENT:]:
        _count(repeat, times=-1)
        Reward.objects.filter(pk=repeat.pk).update(cell=None)


def _count_voices(policy: Policy, intent: Intent) -> None:
    if (known := policy.voices.get(intent, 0)) < MANY_VOICES:
        counted = Reward.objects.filter(cell__course=policy.pk, cell__intent=intent).exclude(value=0)
        # Never fewer: a deleted student's reactions stay in the counts.
        policy.voices[intent] = max(known, counted.values("student").distinct().count())
        policy.save(update_fields=["voices"])


@prepared
def _cells(course_id: int, intent: Intent) -> QuerySet[QValue]:
    return QValue.objects.filter(course=course_id, intent=intent)


@prepared
def _cell(course_id: int, strategy: str, intent: str, level: str, sentiment: str) -> QuerySet[QValue]:
    return QValue.objects.filter(course=course_id, strategy=strategy, intent=intent, level=level, sentiment=sentiment)


@prepared
def _locked_policy(course_id: int) -> QuerySet[Policy]:
    return Policy.objects.select_for_update().order_by().filter(pk=course_id)


@prepared
def _rewards(turn_id: UUID) -> QuerySet[Reward]:
    return Reward.objects.filter(turn_id=turn_id).select_related("cell")
