"""One student's conversation with the tutor, through the functions that the API calls."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from uuid import UUID

from domain.exercises import Exercise, Kind, Response, right_answer
from domain.practice import Controls, GivenAnswer, Wish
from ela.simulated_class import script
from ela.simulated_class.script import Topic, Unit
from ela.simulated_class.students import Student
from orchestrator.handoffs.actions import hand_over
from orchestrator.models import EXPLAINS, Handoff, Turn
from orchestrator.models.turns import Complaint
from orchestrator.turns.accepting import Submission, accept_message
from orchestrator.turns.rating import rate_by_thumbs
from orchestrator.turns.running import run_turn

QUESTIONS_PRACTISED = 3
_COMPLAINTS = (Complaint.UNCLEAR, Complaint.UNCLEAR, Complaint.UNCLEAR, Complaint.TOO_LONG, Complaint.OFF_TOPIC)


@dataclass
class Visit:
    student: Student
    random: Random
    pause: Callable[[], None]  # lets the time pass in which a student reads and types
    conversation: UUID | None = None

    def ask(self, unit: Unit) -> Topic:
        """About one or two of its topics. Returns the last."""
        other, topic = self.random.choices(unit.topics, [1 + topic.is_confusing for topic in unit.topics], k=2)
        if self._happens(0.15):
            self.say(self.random.choice(unit.not_covered))
        if other != topic:
            self._ask_about(other)
        self._ask_about(topic)
        return topic

    def study(self, unit: Unit) -> None:
        topic = self.ask(unit)
        if self._happens(0.5):
            self._practise(topic)
        if self._happens(0.25 * (1 - self.student.ability)):
            self.say(self.random.choice(script.DISCOURAGED))
        if self._happens(0.07):
            self.say(script.ASKS_FOR_PATH)

    def say(self, message: str, controls: Controls | None = None) -> Turn:
        self.pause()
        submission = Submission(message, self.conversation, controls=controls or Controls())
        turn = accept_message(self.student.enrolment, submission)
        run_turn(turn.pk)
        self.conversation = turn.conversation_id
        return Turn.objects.get(pk=turn.pk)

    def ask_the_teacher(self, question: str, note: str) -> Handoff:
        conversation = self.say(question).conversation_id
        self.pause()
        return hand_over(self.student.enrolment, conversation, note, consent=True)

    def _ask_about(self, topic: Topic) -> None:
        turn = self.say(self.random.choice(topic.questions))
        if not self._reacts_well(turn, topic) and self._happens(0.6):
            self._reacts_well(self.say(self.random.choice(script.STILL_LOST)), topic)

    def _reacts_well(self, turn: Turn, topic: Topic) -> bool:
        if turn.outcome not in EXPLAINS:
            return False
        likes = self._happens(self.student.chance_of_liking(turn.strategy, topic))
        uses_thumbs = self._happens(0.8)
        if uses_thumbs and likes:
            rate_by_thumbs(turn, True)
        elif uses_thumbs:
            rate_by_thumbs(turn, False, self.random.choice(_COMPLAINTS), self.random.choice(script.COMMENTS))
        elif likes:
            self.say(self.random.choice(script.THANKS))
        return likes

    def _practise(self, topic: Topic) -> None:
        enrolment = self.student.enrolment
        concept = enrolment.course.concepts.filter(name=topic.concept).values_list("pk", flat=True).first()
        for _ in range(QUESTIONS_PRACTISED):
            turn = self.say(script.ASKS_FOR_PRACTICE, Controls(practise=Wish(concept=concept)))
            posed = enrolment.exercises.filter(posed_by=turn.pk).first()
            if posed is None:
                return
            is_right = self._happens(self.student.chance_of_being_right(topic))
            message, given = answer_to(posed.exercise, is_right=is_right)
            answer = GivenAnswer(exercise=posed.pk, options=tuple(given.options), text=given.text, pairs=given.pairs)
            self.say(message, Controls(answer=answer))

    def _happens(self, chance: float) -> bool:
        return self.random.random() < chance


def answer_to(exercise: Exercise, *, is_right: bool) -> tuple[str, Response]:
    """What the chat shows as the student's message, and the answer that its card sends."""
    if exercise.kind is Kind.MATCHING:
        options = list(exercise.pairs.values())
        pairs = dict(zip(exercise.pairs, options if is_right else [*options[1:], options[0]], strict=True))
        return "These are my pairs.", Response(pairs=pairs)
    if exercise.options:
        right = {answer.value for answer in exercise.answers if answer.credit > 0}
        fitting = [option for option in exercise.options if (option.id in right) == is_right] or exercise.options
        chosen = fitting if exercise.multiple else fitting[:1]
        answer = Response(options=[option.id for option in chosen])
        return "; ".join(option.text for option in chosen), answer
    mistakes = [answer.value for answer in exercise.answers if answer.credit <= 0]
    guess = "1" if exercise.kind is Kind.NUMERICAL else "profit"
    text = right_answer(exercise).replace("\\", "") if is_right else next(iter(mistakes), guess)
    return text, Response(text=text)
