"""Reading one message."""

from collections.abc import Sequence

from agents.receiver import manner
from agents.receiver.intent import intent_chances
from agents.receiver.reading import Earlier, Reading
from agents.receiver.topic import find_subject
from domain.text import words
from domain.vocabulary import Intent
from inference.embedding import Embedder, Vectors

# A student speaks at the start and the end of a long message. The middle is pasted work.
_EDGE = 1500


def read_message(
    text: str, vector: Vectors | None, embedder: Embedder | None, history: Sequence[Earlier] = ()
) -> Reading:
    """`vector` is the message's embedding by `embedder`. Without the two, words alone decide."""
    if not text.strip():
        return reading_as(Intent.SOCIAL, 1.0, Intent.FOLLOWUP, text, history)
    chances = intent_chances(abridge(text), vector, embedder)
    intent, runner_up, *_ = sorted(chances, key=chances.__getitem__, reverse=True)
    return reading_as(intent, round(chances[intent], 3), runner_up, text, history)


def reading_as(intent: Intent, certainty: float, runner_up: Intent, text: str, history: Sequence[Earlier]) -> Reading:
    """The rest of a reading, once the intent is settled."""
    text = abridge(text)
    subject = find_subject(text, intent, history)
    signs = manner.find_signs(text, subject.own)
    mood = manner.read_mood(signs, intent, len(words(text)), history)
    complexity = manner.read_complexity(signs, subject.own, intent)
    return Reading(
        intent=intent,
        certainty=certainty,
        runner_up=runner_up,
        urgency=manner.read_urgency(signs, intent),
        topic=subject.topic,
        leans_on_history=subject.leans_on_history,
        complexity=complexity,
        level=manner.read_level(signs, complexity, intent, history),
        sentiment=manner.sentiment_of(mood),
        mood=mood,
    )


def abridge(text: str) -> str:
    return text if len(text) <= 2 * _EDGE + 1 else f"{text[:_EDGE]}\n{text[-_EDGE:]}"
