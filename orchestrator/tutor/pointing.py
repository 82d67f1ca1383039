"""On graded work, a reply that no model can review is replaced by pointers into the material."""

from agents import ethical
from agents.synthesis import Bibliography
from agents.translator import Detection
from domain.markdown import escape
from domain.vocabulary import Intent
from inference.errors import ModelUnavailable
from inference.models import chat_model, has_chat_endpoint
from orchestrator.models import Outcome, Turn
from orchestrator.tutor.answer import Answer
from orchestrator.tutor.gathering import Material
from orchestrator.tutor.graded import Graded
from orchestrator.tutor.teaching import stylist_of
from orchestrator.tutor.understanding import Question

PLACES_TO_READ = 3


def may_write(graded: Graded | None = None) -> str:
    """Known ahead, so that no draft is written only to be thrown away."""
    return "no reviewer" if graded and graded.is_limited and not _has_reviewer() else "write"


def is_limited(question: Question, graded: Graded | None = None) -> str:
    """Encouragement quotes nothing."""
    return "limited" if graded and graded.is_limited and question.intent != Intent.MOTIVATIONAL else "free"


def point(material: Material, detection: Detection, turn: Turn) -> Answer:
    bibliography = Bibliography(stylist_of(turn, detection))
    places: dict[str, str] = {}
    for source in material.sources:
        name = ": ".join(dict.fromkeys(filter(None, (source.citation.title, source.heading))))
        if name not in places and len(places) < PLACES_TO_READ:
            places[name] = bibliography.mark_reading(escape(name), source.citation)
    return Answer(
        ethical.pointers_message([*places.values()], detection.language), Outcome.QUOTED, bibliography.citations
    )


def _has_reviewer() -> bool:
    """The built-in model is too small to tell a hint from a solution."""
    try:
        chat_model("ethical")
    except ModelUnavailable:
        return False
    return has_chat_endpoint()
