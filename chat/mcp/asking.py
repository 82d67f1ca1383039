"""Tools that put a message to the tutor. It is a turn like any other, and shows in the chat's history."""

from uuid import UUID

from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from pydantic import BaseModel, Field

from chat.api.problems import Problem, as_problem
from chat.api.requests import MessageSerializer
from chat.api.submitting import accept_or_refuse, support_for
from chat.mcp.caller import Caller
from chat.mcp.limits import admit_look_up
from chat.mcp.offers import Arguments, Offer
from chat.mcp.passages import PASSAGES, link_to
from courses.exam_lock import refuse_if_locked
from domain.citations import NO_PASSAGE, Citation, load_citations
from domain.vocabulary import Intent
from orchestrator.models import Turn
from orchestrator.turns.accepting import MAX_MESSAGE_CHARACTERS
from orchestrator.turns.watching import wait_for_reply
from toolbox import audit

WAIT_SECONDS = 40.0  # many clients and proxies give up at 60


class Question(Arguments):
    message: str = Field(
        description=gettext_noop("The student's question, in their own words."),
        json_schema_extra={"maxLength": MAX_MESSAGE_CHARACTERS},  # the API's serializer checks it
    )
    conversation: UUID | None = Field(
        None, description=gettext_noop("That of an earlier answer, to follow it up. Leave it out to start afresh.")
    )


class Pending(Arguments):
    turn: UUID = Field(description=gettext_noop("As ask_tutor gave it."))


class Source(BaseModel):
    marker: str
    reference: str
    url: str
    uri: str
    excerpt: str


class Answer(BaseModel):
    turn: UUID
    conversation: UUID
    status: str
    reply: str
    citations: list[Source]
    note: str


def ask_tutor(caller: Caller, arguments: Question) -> Answer:
    try:
        body = MessageSerializer(data=arguments.model_dump(mode="json"))
        body.is_valid(raise_exception=True)
        turn = accept_or_refuse(caller.enrolment, body.submission)
    except Exception as error:
        if (problem := as_problem(error)) and (support := support_for(arguments.message[:MAX_MESSAGE_CHARACTERS])):
            raise Problem(problem.status, "support", f"{support}\n\n{problem}") from None
        raise
    return _answer(caller, turn, "ask_tutor")


def get_answer(caller: Caller, arguments: Pending) -> Answer:
    turn = get_object_or_404(caller.enrolment.turns, pk=arguments.turn, conversation__deleted_at=None)
    if not turn.wellbeing:  # support contacts stay readable
        admit_look_up(caller.enrolment)
    return _answer(caller, turn, "get_answer")


def _answer(caller: Caller, turn: Turn, tool: str) -> Answer:
    try:
        turn = wait_for_reply(turn, WAIT_SECONDS)
    except Turn.DoesNotExist:  # deleted in the chat meanwhile
        raise Problem(404, "unknown-conversation", _("You have no such conversation in this course.")) from None
    if not turn.wellbeing:
        refuse_if_locked(caller.enrolment)  # an attempt may have begun during the wait
    citations = load_citations(turn.citations) if turn.reply else []
    if turn.reply and (turn.intent == Intent.PLAN or any(cited.passage_id == NO_PASSAGE for cited in citations)):
        audit.record(caller.enrolment, tool, channel=audit.Channel.MCP)  # the turn logged reading, but not for whom
    waiting = _("The tutor is still working. Call get_answer with this turn; do not ask again.")
    return Answer(
        turn=turn.pk,
        conversation=turn.conversation_id,
        status=turn.status,
        reply=turn.reply,
        citations=[_source(caller, cited) for cited in citations],
        note=waiting if turn.is_open else "",
    )


def _source(caller: Caller, cited: Citation) -> Source:
    return Source(
        marker=cited.marker,
        reference=cited.reference or cited.title,
        url=link_to(caller, cited),
        uri=f"{PASSAGES}{cited.passage_id}" if cited.is_of_material else "",
        excerpt=cited.excerpt,
    )


TOOLS = [
    Offer(
        ask_tutor,
        gettext_noop("Ask the tutor"),
        gettext_noop("Asks the course's tutor, who answers from the material with citations. Uses one message."),
        is_free=False,
    ),
    Offer(
        get_answer,
        gettext_noop("Wait for an answer"),
        gettext_noop("Waits for an answer that was not ready when ask_tutor returned."),
    ),
]
