"""Turning a student's reaction into the reward of the turn that it is about."""

from django.db import transaction

from courses.previews import is_preview
from domain.vocabulary import Basis, Intent, Level, Sentiment
from orchestrator.models import Outcome, Turn
from rl.cells import Source, State, Version
from rl.table import RatedAnswer, record_reward
from storage.leases import Status


class NotAnswered(Exception):
    pass


@transaction.atomic
def rate_by_thumbs(turn: Turn, helpful: bool, complaint: str = "", comment: str = "") -> None:
    if turn.status != Status.DONE:
        raise NotAnswered
    Turn.objects.filter(pk=turn.pk).update(complaint=complaint, comment=comment)
    if not is_preview(turn.enrolment):
        record_reward(rated_answer(turn), 1 if helpful else -1, Source.THUMBS)


def rated_answer(turn: Turn) -> RatedAnswer:
    # A reaction says something about a strategy only if that strategy was chosen, and really wrote the reply.
    teaches = turn.outcome == Outcome.TAUGHT and turn.basis not in (Basis.RULE, Basis.FALLBACK)
    return RatedAnswer(
        turn_id=turn.pk,
        course_id=turn.enrolment.course_id,
        student_id=turn.enrolment.person_id,
        state=State(Intent(turn.intent), Level(turn.level), Sentiment(turn.sentiment)) if teaches else None,
        strategy=turn.strategy,
        version=Version(turn.model, turn.prompt_version),
        heuristic_strategy=turn.heuristic_strategy,
        heuristic_probability=turn.heuristic_probability,
        at=turn.created_at,
    )
