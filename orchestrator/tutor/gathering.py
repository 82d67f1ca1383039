"""Nodes that fetch what an answer needs."""

from dataclasses import dataclass, field

from agents import translator
from agents.moodle import Enquiry
from agents.receiver import Reading
from agents.teaching import Source
from agents.translator import Detection
from courses.access import clearance_of
from domain.bloom import Bloom
from domain.citations import Citation
from domain.strategies import DEFAULT_STRATEGIES
from domain.vocabulary import Intent
from inference.models import chat_model
from knowledge.search import Hit, Query, search
from orchestrator.engine import Step
from orchestrator.models import Turn
from orchestrator.tutor.understanding import Embedding, Question, course_language, embedding_of
from rl.policy import State, Tally
from rl.table import tallies_for


@dataclass(frozen=True)
class Material:
    sources: list[Source] = field(default_factory=list)  # empty when the material does not cover the question
    query: str = ""  # what found them
    paths: list[str] = field(default_factory=list)  # through the concept graph, best first
    bloom: Bloom = Bloom.UNDERSTAND  # what the student asks for


def _needs_material(question: Question) -> bool:
    return question.intent not in (Intent.SOCIAL, Intent.FOLLOWUP)


def needs_translation(question: Question, detection: Detection, turn: Turn) -> str:
    differs = detection.language != course_language(turn)
    return (
        "translate" if turn.enrolment.course.translate_questions and differs and _needs_material(question) else "go on"
    )


def translate(question: Question, turn: Turn, step: Step) -> str:
    step.decision = f"into {course_language(turn)}"
    return translator.translate(question.query, course_language(turn), chat_model("translator"), step.usage)


def what_to_gather(question: Question, enquiry: Enquiry | None = None) -> list[str]:
    wanted = {
        "search": _needs_material(question),
        "read_q_table": question.intent in DEFAULT_STRATEGIES,
        "read_records": bool(enquiry and enquiry.parts),
    }
    return [node for node, needed in wanted.items() if needed]


def search_material(
    message: str,
    question: Question,
    detection: Detection,
    embedding: Embedding,
    turn: Turn,
    step: Step,
    translation: str = "",
) -> Material:
    clearance = clearance_of(turn.enrolment)

    def find(text: str, translated: str = "") -> list[Source]:
        vector = embedding_of(text).vector if text != message and embedding.model else embedding.vector
        # A translation only changes the words; the multilingual vector serves both languages.
        words, language = (translated, course_language(turn)) if translated else (text, detection.language)
        findings = search(clearance, Query(words, language, vector, embedding.model))
        return [_source(hit) for hit in findings.hits if findings.covered and hit.relevant]

    for query in dict.fromkeys([question.query, *question.other_queries]):
        if sources := find(query, translation if query == question.query else ""):
            step.decision = f"passages: {len(sources)}"
            return Material(sources, query)
    step.decision = "not covered"
    return Material()


def _source(hit: Hit) -> Source:
    citation = Citation(hit.source, hit.title, hit.locator, hit.url, hit.text, hit.document_id, hit.passage_id)
    return Source(hit.heading, citation)


def state_of(question: Question, reading: Reading) -> State:
    return State(question.intent, reading.level, reading.sentiment)


def read_q_table(question: Question, reading: Reading, turn: Turn) -> dict[str, Tally]:
    return tallies_for(turn.enrolment.course_id, state_of(question, reading))


def no_q_table() -> dict[str, Tally]:
    return {}
