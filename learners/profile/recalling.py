"""Which notes bear on a question."""

from base64 import b64decode, b64encode
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime

import numpy as np

from domain.vocabulary import Language
from inference.embedding import Vectors
from knowledge.terms import terms_of
from learners.models import Note

QUESTIONS_RECALLED = 2
FACTS_RECALLED = 2
NOTES_IN_A_RECAP = 6

# Two questions are alike in form whatever they ask, so they must be closer than a question and a statement.
_SAME_SUBJECT = 0.75
_SAME_QUESTION = 0.9  # even if it was filed under another concept
_RELATED_FACT = 0.4


@dataclass(frozen=True)
class Cue:
    """What is being asked now."""

    topic: str
    language: Language
    vector: Vectors | None = None
    embedder_name: str = ""
    concept_id: int | None = None
    kinds: Collection[str] = ()  # of facts that bear on it whatever its subject


def pack(vector: Vectors | None) -> str:
    """A byte a dimension is enough to compare by."""
    if vector is None:
        return ""
    return b64encode(np.round(vector * 127 / np.abs(vector).max()).astype(np.int8).tobytes()).decode()


def relevant(notes: Sequence[Note], cue: Cue) -> list[Note]:
    """`notes` are latest first, and of those about one topic only the latest is recalled."""
    terms = terms_of(cue.topic, cue.language) if notes else set()
    questions, facts = [], []
    for note in notes:
        closeness = _closeness(note, cue)
        if note.kind == Note.Kind.QUESTION:
            if _is_same_subject(note, cue, closeness, terms):
                questions.append(note)
        elif (
            note.kind in cue.kinds
            or closeness >= _RELATED_FACT
            or (terms and terms <= terms_of(note.text, cue.language))
        ):
            facts.append(note)
    return [*_distinct(questions)[:QUESTIONS_RECALLED], *facts[:FACTS_RECALLED]]


def last_time(notes: Sequence[Note], day: datetime | None) -> list[Note]:
    """The questions of that day if there are any, or else of the latest conversation."""
    questions = [note for note in notes if note.kind == Note.Kind.QUESTION]
    of_the_day = [note for note in questions if day and note.at.astimezone(day.tzinfo).date() == day.date()]
    of_the_last = [note for note in questions if note.conversation_id == questions[0].conversation_id]
    return _distinct(of_the_day or of_the_last)[:NOTES_IN_A_RECAP]


def _is_same_subject(note: Note, cue: Cue, closeness: float, terms: set[str]) -> bool:
    if note.concept_id and cue.concept_id:
        return note.concept_id == cue.concept_id or closeness >= _SAME_QUESTION
    fewer, more = sorted((terms, terms_of(note.text, cue.language)), key=len)
    return closeness >= _SAME_SUBJECT or (bool(fewer) and fewer <= more and 2 * len(fewer) >= len(more))


def _distinct(notes: Sequence[Note]) -> list[Note]:
    latest: dict[str, Note] = {}
    for note in notes:
        latest.setdefault(note.text.casefold(), note)
    return list(latest.values())


def _closeness(note: Note, cue: Cue) -> float:
    if cue.vector is None or not note.vector or note.embedder_name != cue.embedder_name:
        return 0
    vector = np.frombuffer(b64decode(note.vector), np.int8).astype(np.float32)
    return float(vector @ cue.vector / np.linalg.norm(vector))
