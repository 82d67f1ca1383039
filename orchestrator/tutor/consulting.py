"""Nodes that consult outside tools, beside the search."""

from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from pydantic import SecretStr

from agents import ethical, scout
from agents.moodle import Enquiry
from agents.translator import Detection
from domain.authority import Authority
from domain.citations import Citation, from_a_tool
from domain.vocabulary import Intent
from inference.errors import ModelError
from inference.models import chat_model, has_chat_endpoint
from orchestrator.corrections.details import GAP, Names, names_of
from orchestrator.engine import Step
from orchestrator.models import Turn
from orchestrator.tutor import gathering
from orchestrator.tutor.graded import Graded
from orchestrator.tutor.understanding import Question
from toolbox.models import Tool
from toolbox.outside import schemas
from toolbox.outside.calling import Call, Outcome, call_tools
from toolbox.outside.catalogue import servers_of, tools_offered
from toolbox.outside.discovery import bound_argument
from toolbox.trust import Trust

QUESTION_CHARACTERS = 500

# A student's own work and their feelings are student data, which a public server never gets.
_LEVELS = {
    Intent.CONCEPTUAL: tuple(Trust),
    Intent.PROCEDURAL: tuple(Trust),
    Intent.ADMINISTRATIVE: (Trust.PUBLIC,),
    Intent.REVIEW: (Trust.COMPUTATION, Trust.LEARNER),
    Intent.MOTIVATIONAL: (Trust.LEARNER,),
}


@dataclass(frozen=True)
class Offered:
    tools: list[Tool] = field(default_factory=list)


@dataclass(frozen=True)
class Calls:
    calls: list[Call] = field(default_factory=list)


@dataclass(frozen=True)
class Finding:
    citation: Citation
    authority: Authority


@dataclass(frozen=True)
class Consulted:
    findings: list[Finding] = field(default_factory=list)
    about_the_student: list[SecretStr] = field(default_factory=list)  # for the profile alone, and not for the trace


def offer_tools(question: Question, turn: Turn, step: Step, graded: Graded | None = None) -> Offered:
    """A tool might solve graded work, and a question on a file or with a risk stays in the house."""
    levels = _LEVELS.get(question.intent)
    if not levels or question.about_a_file or (graded and graded.is_limited):
        return Offered()
    if not servers_of(turn.enrolment.course_id) or ethical.risks_in(question.text):
        return Offered()
    tools = tools_offered(turn.enrolment, question.query, levels)
    step.decision = ", ".join(tool.name for tool in tools) or "no tool is near"
    return Offered(tools)


def what_to_gather(question: Question, enquiry: Enquiry | None = None, offered: Offered | None = None) -> list[str]:
    return [*gathering.what_to_gather(question, enquiry), *(["choose_calls"] if offered and offered.tools else [])]


def choose_calls(offered: Offered, question: Question, detection: Detection, turn: Turn, step: Step) -> Calls:
    names = Names(turn.enrolment.course, names_of(turn.enrolment.person))
    asked = "\n".join(dict.fromkeys([question.query, question.text]))
    offers = [
        scout.Offer(tool.name, tool.guide, schemas.sole_text_argument(tool.schema, bound_argument(tool.server)))
        for tool in offered.tools
    ]
    errands = scout.by_code(question.topic or question.query[:QUESTION_CHARACTERS], offers)
    if has_chat_endpoint():  # the built-in model is too small to fill in a schema
        with suppress(ModelError):
            text = names.taken_out_of(asked)[:QUESTION_CHARACTERS]
            errands = scout.by_model(text, offers, detection.language, chat_model("scout"), step.usage)
    calls = [Call(offered.tools[errand.offer], _without_details(errand.arguments, names)) for errand in errands]
    step.decision = ", ".join(call.tool.name for call in calls) or "no call"
    return Calls(calls)


def consult(calls: Calls, turn: Turn, step: Step) -> Consulted:
    consulted, notes = Consulted(), []
    for outcome in call_tools(calls.calls, turn.enrolment):
        tool, content = outcome.call.tool, outcome.content
        is_unfit = content is not None and _is_unfit(f"{content.title}\n{content.text}")
        notes.append(f"{tool.name}: {'set aside' if is_unfit else _how_it_went(outcome)}")
        if content is None or is_unfit:
            continue
        if tool.server.trust == Trust.LEARNER:
            consulted.about_the_student.append(SecretStr(f"{tool.title}: {' '.join(content.text.split())}"))
            continue
        text = ethical.without_addresses(content.text)
        citation = from_a_tool(tool.server.name, content.title or tool.title, text, content.url)
        consulted.findings.append(Finding(citation, Authority(tool.server.authority)))
    step.decision = "; ".join(notes)
    return consulted


def any_findings(consulted: Consulted | None = None) -> str:
    return "some" if consulted and consulted.findings else "none"


def any_learner_data(consulted: Consulted | None = None) -> str:
    return "some" if consulted and consulted.about_the_student else "none"


def nothing_consulted() -> Consulted:
    return Consulted()


def _without_details(value: Any, names: Names) -> Any:
    if isinstance(value, dict):
        return {key: _without_details(each, names) for key, each in value.items()}
    if isinstance(value, list):
        return [_without_details(each, names) for each in value]
    if isinstance(value, str) and (kept := names.taken_out_of(value)) != " ".join(value.split()):
        return " ".join(kept.replace(GAP, " ").split())
    return value


def _is_unfit(text: str) -> bool:
    """It may be quoted with no model between it and the student."""
    return bool(ethical.harms_in(text)) or ethical.Risk.RULE_OVERRIDE in ethical.risks_in(text)


def _how_it_went(outcome: Outcome) -> str:
    return outcome.failure or ("from the cache" if outcome.is_cached else "answered")
