"""What the tutor would find at each message of a conversation, with no turn stored and no answer written."""

from collections.abc import Sequence
from dataclasses import replace

from agents import receiver
from agents.receiver import Earlier
from agents.translator import detect_language
from domain.vocabulary import Intent
from inference.embedding import Embedder
from knowledge.search import Findings
from orchestrator.tutor.framing import LastLesson, frame
from orchestrator.tutor.gathering import Searcher, look_up
from orchestrator.tutor.history import TURNS_REMEMBERED
from orchestrator.tutor.understanding import Question


def find_after(earlier: Sequence[str], message: str, searcher: Searcher, embedder: Embedder | None) -> Findings:
    """The passages found for each earlier question stand in for its answer."""
    history: list[Earlier] = []
    asked: Question | None = None
    lesson: LastLesson | None = None
    for text in [*earlier[-TURNS_REMEMBERED:], message]:
        language = detect_language(text, searcher.language, first_message=not history).language
        searcher = replace(searcher, language=language)
        reading = receiver.read_message(text, searcher.vector_of(text) if text.strip() else None, embedder, history)
        question = frame(text, searcher.page, reading, asked, lesson)
        if question.intent in (Intent.SOCIAL, Intent.FOLLOWUP):
            findings = Findings(covered=False, hits=[])
            continue
        question, findings = look_up(question, searcher)
        topic, query = question.topic, question.query
        history.append(Earlier(text, question.intent, topic, reading.level, reading.sentiment))
        if not question.follow_up:
            asked = Question(question.intent, text, topic, query)
        passages = [hit.text for hit in findings.sources]
        lesson = LastLesson(text, topic, query, passages) if passages else None
    return findings
