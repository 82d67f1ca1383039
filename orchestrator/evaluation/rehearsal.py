"""One question through the tutor's own flow, as a student with no groups would ask it, leaving nothing behind.

Only the code around the flow stores a turn, its charge and its flag, and a first turn rewards no earlier one.
"""

import time
from collections.abc import Sequence
from dataclasses import dataclass

from agents.ethical import signs_of_self_harm
from agents.synthesis import without_markers
from agents.teaching import Source
from courses.models import Course, Enrolment, Person
from domain.citations import Citation
from domain.page import Page
from domain.vocabulary import Intent, Language
from inference.chat import Usage
from inference.errors import ModelError
from orchestrator.engine import NodeTimeout, Runner, Step
from orchestrator.models import Outcome, Turn
from orchestrator.turns.stream import ReplyStream
from orchestrator.tutor.answer import Answer
from orchestrator.tutor.flow import TUTOR
from orchestrator.tutor.gathering import Material
from orchestrator.tutor.sourcing import add_references
from orchestrator.tutor.teaching import AGENTS, NothingNew
from storage.leases import Lease

_NOBODY = 0  # a key that no row has: reading finds nothing, and writing would be refused
_WRITTEN_BY_A_MODEL = (Outcome.TAUGHT, Outcome.PARTIAL)


@dataclass(frozen=True)
class Reply:
    text: str  # as the student would see it
    body: str  # what the agents wrote or code quoted, without markers or code's own remarks; empty if it has no sources
    outcome: Outcome
    intent: str
    language: Language
    sources: list[Source]  # that search gave
    usage: Usage
    seconds: float
    failure: str


class _Unwatched(ReplyStream):
    def show(self, paragraphs: Sequence[str], citations: Sequence[Citation] = ()) -> None:
        pass


def rehearse(course: Course, question: str, *, has_model: bool) -> Reply:
    student = Enrolment(pk=_NOBODY, course=course, person=Person(pk=_NOBODY, site=course.site))
    turn = Turn(enrolment=student, number=1, message=question, wellbeing=signs_of_self_harm(question))
    lease, runner, began = Lease(turn), Runner(TUTOR), time.perf_counter()
    values = runner.run(message=question, page=Page(), turn=turn, lease=lease, stream=_Unwatched(turn, lease))
    answer: Answer = values["answer"]
    intent = values["delivery"].fields.get("intent", "")
    return Reply(
        text=answer.text,
        body="" if intent == Intent.PRACTICE else _body(answer, runner.trace.steps),  # an exercise is no answer
        outcome=answer.outcome,
        intent=intent,
        language=Language(values["delivery"].fields["language"]),
        sources=values.get("material", Material()).sources,
        usage=runner.trace.usage,
        seconds=time.perf_counter() - began,
        failure=_failure(answer, runner.trace.steps, has_model),
    )


def _body(answer: Answer, steps: list[Step]) -> str:
    if not answer.citations:
        return ""
    written = next(
        step.output
        for step in reversed(steps)
        if isinstance(step.output, Answer) and TUTOR.nodes[step.node].run is not add_references
    )
    if answer.outcome in _WRITTEN_BY_A_MODEL:
        return without_markers(written.text, written.citations)
    return "\n\n".join(citation.excerpt for citation in written.citations)


def _failure(answer: Answer, steps: list[Step], has_model: bool) -> str:
    """The tutor falls back on quoting when its model fails, and a quotation must not be scored as the model's."""
    if answer.outcome in (Outcome.FAILED, Outcome.FILTERED, Outcome.WITHHELD):
        errors = [step.error for step in steps if step.error]
    elif has_model and answer.outcome not in (*_WRITTEN_BY_A_MODEL, Outcome.OUTSIDE):
        errors = [step.error for step in steps if step.error and step.node in AGENTS]
    else:
        return ""
    return _cause(errors[-1]) if errors else ""


def _cause(error: Exception) -> str:
    if isinstance(error, NothingNew):
        return "The checks left nothing of the model's text."
    return str(error) if isinstance(error, ModelError | NodeTimeout) else f"The tutor raised {type(error).__name__}."
