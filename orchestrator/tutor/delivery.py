"""The last node: what is to be stored with the turn."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from agents import librarian
from agents.receiver import Reading
from agents.translator import Detection
from domain.citations import dump_citations
from domain.vocabulary import Basis, Intent, Sentiment
from orchestrator.models import EXPLAINS, Outcome, Turn
from orchestrator.tutor.answer import Answer, Flag
from orchestrator.tutor.approach import Approach
from orchestrator.tutor.gathering import Material
from orchestrator.tutor.graded import Graded
from orchestrator.tutor.history import History
from orchestrator.tutor.remembering import Profile
from orchestrator.tutor.repeating import owning_up_to_a_repeat
from orchestrator.tutor.reviewing import offer_support
from orchestrator.tutor.routing import Route
from orchestrator.tutor.understanding import Question, keep_course_language
from storage.leases import Status

# A message with signs of self-harm is answered before it is read.
_SUPPORT = {
    "intent": Intent.MOTIVATIONAL,
    "sentiment": Sentiment.NEGATIVE,
    "urgency": 1.0,
    "strategy": "empathetic",
    "basis": Basis.RULE,
    "reason": "The message showed signs of self-harm.",
    "probability": 1.0,
    "heuristic_strategy": "",
    "heuristic_probability": None,
    "wellbeing": True,
}


@dataclass(frozen=True)
class Delivery:
    paragraphs: list[str]
    status: Status
    fields: dict[str, object]
    flag: Flag | None


def deliver(
    answer: Answer,
    turn: Turn,
    detection: Detection | None = None,
    reading: Reading | None = None,
    question: Question | None = None,
    material: Material | None = None,
    route: Route | None = None,
    approach: Approach | None = None,
    profile: Profile | None = None,
    graded: Graded | None = None,
    history: History | None = None,
) -> Delivery:
    language = (detection or keep_course_language(turn)).language
    if history:
        answer = owning_up_to_a_repeat(answer, history, language)
    fields: dict[str, object] = {
        "reply": answer.text,
        "citations": dump_citations(answer.citations),
        "outcome": answer.outcome,
        "model": answer.model,
        "prompt_version": answer.prompt_version,
        "language": language,
    }
    if answer.path_id:
        fields["path_id"] = answer.path_id
    if reading:
        fields |= {"level": reading.level, "sentiment": reading.sentiment, "urgency": reading.urgency}
    if question:
        searched = (material and material.query) or question.query
        query = "" if searched == turn.message else searched
        topic = (material and material.topic) or question.topic
        fields |= {"intent": question.intent, "follow_up": question.follow_up, "topic": topic, "query": query}
    if approach and material and material.sources and answer.outcome in EXPLAINS:
        fields |= {"concept_id": approach.concept_id, "mastery": approach.mastery, "bloom": approach.bloom}
        fields["scaffold"] = approach.scaffold or ""
    if profile and answer.model:
        fields["style"] = profile.style
    if graded:
        fields |= {"graded_work_id": graded.work_id, "help_level": graded.help_level}
    if route:
        fields |= vars(route.choice)
    if answer.outcome == Outcome.SUPPORT:
        fields |= _SUPPORT
    return Delivery(
        answer.paragraphs, Status.FAILED if answer.outcome == Outcome.FAILED else Status.DONE, fields, answer.flag
    )


def known_so_far(turn: Turn, values: Mapping[str, Any]) -> dict[str, object]:
    """How the message was understood, which a follow-up needs even if the answer is stopped halfway."""
    given = {name: values.get(name) for name in ("detection", "reading", "question", "material", "route", "graded")}
    fields = deliver(Answer([], Outcome.STOPPED), turn, **given).fields
    return {name: value for name, value in fields.items() if name not in ("reply", "citations", "outcome")}


def apologise(turn: Turn, detection: Detection | None = None) -> Answer:
    detection = detection or keep_course_language(turn)
    if turn.wellbeing:
        return offer_support(turn, detection)
    return Answer(librarian.apology(detection.language), Outcome.FAILED)


def give_up(turn: Turn) -> Delivery:
    return deliver(apologise(turn), turn)
