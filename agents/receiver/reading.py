"""What goes into the Receiver and what comes out."""

from dataclasses import dataclass

from domain.vocabulary import Intent, Level, Sentiment

SURE_FROM = 0.55
COMPLEX_FROM = 0.5
URGENT_FROM = 0.5


@dataclass(frozen=True)
class Earlier:
    """One earlier turn. Lists of them are oldest first."""

    message: str
    intent: Intent
    topic: str
    level: Level
    sentiment: Sentiment


@dataclass(frozen=True)
class Mood:
    tone: float  # -1 to 1
    confidence: float  # the student's in themselves, 0 to 1
    engagement: float  # 0 to 1


@dataclass(frozen=True)
class Reading:
    intent: Intent
    certainty: float
    runner_up: Intent
    urgency: float
    topic: str
    leans_on_history: bool  # it cannot be searched alone, so `topic` includes the earlier one
    complexity: float
    level: Level
    sentiment: Sentiment
    mood: Mood

    @property
    def unsure(self) -> bool:
        return self.certainty < SURE_FROM

    @property
    def is_complex(self) -> bool:
        return self.complexity >= COMPLEX_FROM

    @property
    def is_urgent(self) -> bool:
        return self.urgency >= URGENT_FROM
