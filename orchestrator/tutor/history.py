"""What was said earlier in the conversation."""

from dataclasses import dataclass
from itertools import takewhile

from agents.receiver import Earlier
from agents.synthesis import without_repeat_remark
from domain.citations import NO_PASSAGE
from domain.practice import Aid, Offer, Practice
from domain.vocabulary import Intent, Level, Sentiment
from inference.chat import Exchange
from orchestrator.models import Outcome
from rl.table import RatedAnswer

TURNS_REMEMBERED = 8
TURNS_OF_CONCERN = 3

# These never go back to a model, which could be refused or led astray by them again.
_SET_ASIDE = (Outcome.SUPPORT, Outcome.WITHHELD, Outcome.FILTERED)


@dataclass(frozen=True)
class PastTurn:
    message: str
    reply: str
    language: str
    intent: str
    level: str
    sentiment: str
    topic: str
    query: str
    follow_up: bool
    outcome: str
    scaffold: str
    concept_id: int | None
    practice: Practice
    aid: Aid | None
    graded_work_id: int | None
    help_level: str
    passage_ids: list[int]
    excerpts: list[str]
    answer: RatedAnswer
    reward: int | None

    @property
    def holds_records(self) -> bool:
        return NO_PASSAGE in self.passage_ids or self.intent == Intent.PLAN  # a path's reasons can name deadlines


@dataclass(frozen=True)
class History:
    turns: list[PastTurn]  # oldest first

    @property
    def usable(self) -> list[PastTurn]:
        return [past for past in self.turns if past.outcome not in _SET_ASIDE]

    @property
    def about_a_subject(self) -> list[PastTurn]:
        return [past for past in self.usable if past.intent not in (Intent.SOCIAL, Intent.FOLLOWUP)]

    @property
    def thread(self) -> list[PastTurn]:
        """The last question, and the follow-ups to it."""
        turns = self.about_a_subject
        start = max((place for place, past in enumerate(turns) if not past.follow_up), default=0)
        return turns[start:]

    @property
    def last_lesson(self) -> PastTurn | None:
        """The last answer, if it was taught or quoted from the material."""
        last = next(reversed(self.about_a_subject), None)
        return last if last and last.excerpts and last.outcome != Outcome.RULE else None

    @property
    def offer(self) -> Offer | None:
        """Of practice, by the last reply."""
        return self.turns[-1].practice.offer if self.turns else None

    @property
    def gave_support_lately(self) -> bool:
        return any(past.outcome == Outcome.SUPPORT for past in self.turns[-TURNS_OF_CONCERN:])

    def for_receiver(self) -> list[Earlier]:
        return [
            Earlier(past.message, Intent(past.intent), past.topic, Level(past.level), Sentiment(past.sentiment))
            for past in self.usable
        ]

    def exchanges(self) -> list[Exchange]:
        """Records stay out: a model gets them only for the turn that needs them, while there is consent."""
        shareable = (past for past in self.about_a_subject if not past.holds_records)
        return [Exchange(past.message, without_repeat_remark(past.reply)) for past in shareable]

    def failures(self, verdict: int) -> list[PastTurn]:
        """The latest answers that did not help, latest first. `verdict` is what the new message says of the last."""
        turns = self.about_a_subject[::-1]
        if not turns or (verdict or turns[0].reward) != -1:
            return []
        return [turns[0], *takewhile(lambda past: past.reward == -1, turns[1:])]
