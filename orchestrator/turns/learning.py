"""Learning as reward: a student's next unaided answer on a concept says whether its explanation worked."""

from datetime import timedelta

from django.dispatch import receiver

from courses.models import Enrolment
from courses.previews import is_preview
from learners.mastery import Observation, evidence_recorded
from orchestrator.models import EXPLAINS, Turn
from orchestrator.turns.rating import rated_answer
from rl.cells import Source
from rl.table import record_reward

# Later than this, too much else has happened for the answer to say anything about one explanation.
WITHIN = timedelta(days=7)
PASS_MARK = 0.5


@receiver(evidence_recorded)
def reward_explanation(enrolment: Enrolment, observation: Observation, **_: object) -> None:
    if observation.aided or is_preview(enrolment):
        return
    explanation = (
        Turn.objects.filter(enrolment=enrolment, concept__in=observation.concept_ids, outcome__in=EXPLAINS)
        .filter(created_at__gte=observation.at - WITHIN, finished_at__lte=observation.at)
        .order_by("-created_at")
        .first()
    )
    if explanation:
        explanation.enrolment = enrolment
        record_reward(rated_answer(explanation), 1 if observation.score >= PASS_MARK else -1, Source.PRACTICE)
