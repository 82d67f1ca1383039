"""Nodes in which the agents write, and synthesis joins what they wrote."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, replace

from pydantic import SecretStr

from agents import empathetic, ethical, librarian, synthesis
from agents.analytical import ANALYTICAL
from agents.moodle import Report
from agents.pedagogical import PEDAGOGICAL
from agents.receiver import Reading
from agents.synthesis import Bibliography, ClaimChecker, Draft, Stylist
from agents.teaching import Lesson, Source, TeachingAgent, material_of
from agents.technical import TECHNICAL
from agents.translator import Detection
from courses.instructions import current_instructions
from courses.models import Course
from domain.citations import Citation, Style
from domain.markdown import paragraphs
from domain.strategies import agents_of
from domain.vocabulary import Intent, Sentiment
from inference.errors import ContentFiltered, ModelError
from inference.models import chat_model, embedder_if_ready
from orchestrator.engine import Step
from orchestrator.models import Outcome, Turn
from orchestrator.turns.stream import ReplyStream
from orchestrator.tutor.answer import Answer
from orchestrator.tutor.approach import Approach
from orchestrator.tutor.attached import Attached
from orchestrator.tutor.attaching import remarks_on
from orchestrator.tutor.computing import Computed
from orchestrator.tutor.gathering import Material
from orchestrator.tutor.graded import Graded
from orchestrator.tutor.history import History
from orchestrator.tutor.remembering import Profile
from orchestrator.tutor.routing import Route
from orchestrator.tutor.stoppable import Stoppable
from orchestrator.tutor.understanding import Question
from orchestrator.tutor.verifying import Checks, Verifier

AGENTS = {agent.name: agent for agent in (PEDAGOGICAL, TECHNICAL, ANALYTICAL, empathetic.EMPATHETIC)}

LOW_CONFIDENCE = 0.4
LEAST_NEW_SHARE = 0.4  # of a draft's length, for it to count as another explanation


class NothingNew(ModelError):
    """The model repeated an earlier answer, or the checks left nothing of its text."""


@dataclass(frozen=True)
class Plan:
    lesson: Lesson
    writers: list[str]  # the first one streams
    opening: list[str]  # said by code, before the agents
    opening_citations: list[Citation]
    already_said: list[str]
    holds: list[str]  # reasons, known before any writing, to hold the reply for review
    stylist: Stylist
    is_outside: bool  # a question for the material, which does not cover it
    checks: Checks


@dataclass(frozen=True)
class CheckedDraft:
    draft: Draft
    risks: list[str]


def plan_lesson(
    message: str,
    question: Question,
    reading: Reading,
    detection: Detection,
    history: History,
    route: Route,
    material: Material,
    approach: Approach,
    profile: Profile,
    turn: Turn,
    progress: Report | None = None,
    graded: Graded | None = None,
    attached: Attached | None = None,
    computed: Computed | None = None,
) -> Plan:
    progress, attached, computed = progress or Report(), attached or Attached(), computed or Computed()
    course, language = turn.enrolment.course, detection.language
    agents = agents_of(route.choice.strategy)
    writers = [agent for agent in agents if agent != "empathetic"] or agents
    is_upset, is_unsure = reading.sentiment == Sentiment.NEGATIVE, reading.mood.confidence < LOW_CONFIDENCE
    instructions = current_instructions(course)
    lesson = Lesson(
        course=course.title,
        language=language,
        level=reading.level,
        question=question.text,
        words=synthesis.words_for(reading.level, len(writers), is_short=bool(profile.preferences.short_answers)),
        sources=[] if writers == ["empathetic"] else material.sources,
        attachments=[SecretStr(f"{file.name.get_secret_value()}\n\n{file.text}") for file in attached.readable],
        paths=material.paths,
        bloom=approach.bloom,
        scaffold=approach.scaffold,
        help_level=graded.help_level if graded else None,
        prerequisites=material.prerequisites,
        preferences=profile.preferences,
        objectives=instructions.objectives,
        instructions={agent: instructions.texts[agent] for agent in agents},
        memory=profile.memory,
        learner_data=profile.from_outside,
        records=progress.for_model,
        computed=computed.for_model,
        history=history.exchanges(),
        earlier_topic="" if material.query == question.text else material.query,
        reaction=message if question.follow_up else "",
        last_answer_failed=route.last_answer_failed,
        care=empathetic.care_for(language, is_upset=is_upset, is_unsure=is_unsure) if writers != agents else "",
    )
    ungrounded = question.intent != Intent.MOTIVATIONAL and not material.sources
    opening = librarian.builds_on(material.prerequisites, language)
    opening += [librarian.outside_the_material(language)] if ungrounded else []
    earlier_replies = [past.reply for past in history.thread] if question.follow_up or route.last_answer_failed else []
    holds = ethical.risks_in("\n".join([*{question.text: None, message: None}, *lesson.attached_texts]))
    holds = [*holds, *(["graded work"] if graded and graded.is_limited else [])]
    is_limited = bool(graded and graded.is_limited)  # a corrected sum would be a solution
    return Plan(
        lesson,
        writers,
        opening=[*computed.paragraphs, *remarks_on(attached, language), *(progress.paragraphs or opening)],
        opening_citations=progress.citations,
        already_said=[paragraph for reply in earlier_replies for paragraph in paragraphs([reply])],
        holds=[*holds, "course setting"] if course.review == Course.Review.ALL else holds,
        stylist=stylist_of(turn, detection),
        is_outside=ungrounded and (question.intent != Intent.REVIEW or question.about_a_file),
        checks=Checks() if is_limited else Checks(course.maths_tool, course.python_tool, computed.calculation),
    )


def stylist_of(turn: Turn, detection: Detection) -> Stylist:
    course = turn.enrolment.course
    return Stylist(Style(course.citation_style), detection.language, course.title)


def pick_writers(plan: Plan) -> list[str]:
    return plan.writers


def writing_by(agent: TeachingAgent) -> Callable[[Plan, ReplyStream, Step], CheckedDraft]:
    def write(plan: Plan, stream: ReplyStream, step: Step) -> CheckedDraft:
        model = chat_model(agent.name)
        leads = agent.name == plan.writers[0]
        brief = agent.brief(replace(plan.lesson, partnered=not leads), model.prompt_budget, afresh=step.try_number > 1)
        record = record_of(replace(plan.lesson, sources=brief.sources), brief.rules)
        draft = Draft(agent.name, [], brief.sources, model.name, agent.version_for(plan.lesson))
        risks: list[str] = []
        removed: set[str] = set()
        checker, verifier = checker_for(brief.sources), verifier_for(agent.name, plan)
        if leads and plan.lesson.computed and not plan.holds:
            stream.show(*cited([], plan, checker))
        with closing(agent.write(brief, Stoppable(model, step), step.usage)) as written:
            for paragraph in synthesis.fit_depth(written, plan.lesson.words):
                screening = ethical.screen_paragraph(paragraph, record)
                draft.paragraphs.append(verifier.verified(screening.text))
                risks += screening.risks
                removed.update(screening.removed)
                if leads and not plan.holds and not risks:
                    stream.show(*cited(_join([draft], plan), plan, checker))
        removals = [f"removed: {', '.join(sorted(removed))}"] if removed else []
        draft = replace(draft, model=step.usage.model or model.name)
        step.decision = "; ".join([draft.model, *removals, *verifier.notes])
        if _length(_join([draft], plan)) <= LEAST_NEW_SHARE * _length(_join([draft], replace(plan, already_said=[]))):
            raise NothingNew
        return CheckedDraft(draft, risks)

    return write


def verifier_for(agent: str, plan: Plan) -> Verifier:
    """Feedback quotes the student's own wrong sums and failing lines, which must stay as they are."""
    return Verifier(Checks() if agent == ANALYTICAL.name else plan.checks, plan.lesson.language)


def record_of(lesson: Lesson, rules: str = "") -> ethical.Record:
    student_text = "\n".join([*lesson.attached_texts, lesson.question, lesson.reaction])
    return ethical.Record(material_of(lesson.sources), student_text, rules)


def go_on_without_agent(error: Exception) -> None:
    """Its partner may still answer, unless the provider refused the question itself."""
    if isinstance(error, ContentFiltered):
        raise error


def collect_drafts(
    plan: Plan,
    pedagogical: CheckedDraft | None = None,
    technical: CheckedDraft | None = None,
    analytical: CheckedDraft | None = None,
    empathetic: CheckedDraft | None = None,
) -> list[CheckedDraft]:
    written = filter(None, (pedagogical, technical, analytical, empathetic))
    return sorted(written, key=lambda checked: plan.writers.index(checked.draft.agent))


def any_drafts(drafts: list[CheckedDraft]) -> str:
    return "some" if drafts else "none"


def synthesise(plan: Plan, drafts: list[CheckedDraft], step: Step) -> Answer:
    parts = [checked.draft for checked in drafts]
    answer, citations = cited(_join(parts, plan), plan, checker_for(parts[0].sources))
    step.decision = f"claims cited: {sum(len(citation.claims) for citation in citations)}"
    outcome = Outcome.TAUGHT if len(parts) == len(plan.writers) else Outcome.PARTIAL
    return Answer(
        answer,
        Outcome.OUTSIDE if plan.is_outside else outcome,
        citations,
        model=parts[0].model,
        prompt_version="+".join(part.prompt_version for part in parts),
    )


def checker_for(sources: list[Source]) -> ClaimChecker:
    return ClaimChecker(sources, embedder_if_ready())


def cited(written: list[str], plan: Plan, checker: ClaimChecker) -> tuple[list[str], list[Citation]]:
    """The reply with its markers. Where no claim could be checked, the best passage is still offered to read."""
    bibliography = Bibliography(plan.stylist, plan.opening_citations)
    marked = [bibliography.mark_claims(paragraph, checker) for paragraph in written]
    best = plan.lesson.sources[len(plan.lesson.prerequisites) :][:1] or plan.lesson.sources[:1]
    unchecked = best if len(bibliography.citations) == len(plan.opening_citations) else []
    return [*plan.opening, *marked], [*bibliography.citations, *(source.citation for source in unchecked)]


def _join(drafts: list[Draft], plan: Plan) -> list[str]:
    return synthesis.join(drafts, plan.lesson.language, plan.already_said)


def _length(answer: list[str]) -> int:
    return sum(map(len, answer))
