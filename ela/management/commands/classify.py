from dataclasses import asdict
from typing import Any

from django.core.management import CommandError

from agents.receiver import read_message
from agents.translator import detect_language
from domain.vocabulary import Language
from ela.management.base import ElaCommand
from ela.management.json_lines import answer_lines
from inference import models
from inference.embedding import Embedder
from inference.errors import ModelError
from rl.keywords import keyword_reward


class Command(ElaCommand):
    help = 'Read JSON lines {"text"}, each taken to follow a tutor\'s answer, and print how each is understood.'
    needs_database = False

    def handle(self, *args: Any, **options: Any) -> None:
        embedder = None
        try:
            embedder = models.embedder()
        except ModelError as error:
            self.stderr.write(f"{error} Intents are read from words alone.")
        try:
            answer_lines("text", lambda text: classify(text, embedder), self.stdout)
        except ModelError as error:
            raise CommandError(str(error)) from error


def classify(text: str, embedder: Embedder | None) -> dict[str, object]:
    detection = detect_language(text, Language.ENGLISH, first_message=True)
    vector = embedder.embed([text])[0] if embedder and text.strip() else None
    reading = read_message(text, vector, embedder)
    return {
        "language": detection.language,
        "intent": reading.intent,
        "sentiment": reading.sentiment,
        "reward": keyword_reward(text),
        "confidence": reading.certainty,
        "language_confidence": detection.confidence,
        "urgency": reading.urgency,
        "topic": reading.topic,
        "complexity": reading.complexity,
        "level": reading.level,
        "mood": asdict(reading.mood),
    }
