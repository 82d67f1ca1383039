"""What the practice nodes give, and how it is stored with the turn."""

from dataclasses import dataclass, field, replace

from agents.receiver import Reading
from agents.translator import Detection
from domain.citations import Citation
from domain.practice import Practice, dump
from domain.scaffolding import Scaffold
from domain.strategies import RULE_STRATEGIES
from domain.vocabulary import Basis, Intent, Sentiment
from orchestrator.models import Outcome, Turn
from orchestrator.tutor.answer import Answer
from orchestrator.tutor.delivery import Delivery, deliver
from orchestrator.tutor.history import History


@dataclass(frozen=True)
class Coaching:
    paragraphs: list[str]
    practice: Practice = field(default_factory=Practice)
    citations: list[Citation] = field(default_factory=list)
    topic: str = ""  # what the next message may lean on, which is never the student's answer
    scaffold: Scaffold | None = None
    intent: Intent = Intent.PRACTICE


def as_answer(coaching: Coaching) -> Answer:
    return Answer(coaching.paragraphs, Outcome.RULE, coaching.citations)


def deliver_practice(
    answer: Answer, coaching: Coaching, reading: Reading, detection: Detection, history: History, turn: Turn
) -> Delivery:
    """An answer such as "false" says nothing of the student's level or mood."""
    delivery, practice = deliver(answer, turn, detection), coaching.practice
    fields = {
        "intent": coaching.intent,
        "level": history.usable[-1].level if history.usable else reading.level,
        "sentiment": Sentiment.NEUTRAL,
        "topic": coaching.topic,
        "query": coaching.topic,
        "strategy": RULE_STRATEGIES[Intent.PRACTICE],
        "basis": Basis.RULE,
        "reason": "Code poses and marks practice questions.",
        "probability": 1.0,
        "scaffold": coaching.scaffold or "",
        "practice": dump(practice),
        "exercise_id": practice.exercise if practice.card else None,
    }
    return replace(delivery, fields=delivery.fields | fields)
