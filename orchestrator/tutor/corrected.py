"""A question that a teacher has answered for the class gets that answer, whatever it was first taken for."""

from agents.translator import Detection
from courses.access import clearance_of
from domain.strategies import RULE_STRATEGIES
from domain.vocabulary import Intent
from knowledge.search import Query, search
from orchestrator.models import Turn
from orchestrator.tutor.understanding import Question


def reframe(message: str, question: Question, detection: Detection, turn: Turn) -> Question:
    """Misread questions are the ones that teachers correct. A firm question on Moodle's records still goes there."""
    if question.intent not in RULE_STRATEGIES or not turn.enrolment.course.corrections.exists():
        return question
    findings = search(clearance_of(turn.enrolment), Query(message, detection.language, None, ""))
    return Question(Intent.CONCEPTUAL, message, question.topic, message) if findings.is_corrected else question
