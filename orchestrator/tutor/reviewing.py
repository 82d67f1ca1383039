"""Nodes that hold a reply for the ethical agent's model review. Code has already checked each paragraph."""

from dataclasses import replace

from agents import ethical
from agents.ethical import Verdict
from agents.synthesis import without_markers
from agents.translator import Detection
from courses.models import InboxItem
from domain.markdown import paragraphs
from domain.vocabulary import Intent
from inference.errors import ContentFiltered
from inference.models import chat_model
from orchestrator.engine import Step
from orchestrator.models import Outcome, Turn
from orchestrator.tutor.answer import Answer, Flag
from orchestrator.tutor.attached import Attached
from orchestrator.tutor.attaching import cause_for_concern
from orchestrator.tutor.gathering import Material
from orchestrator.tutor.graded import Graded
from orchestrator.tutor.history import History
from orchestrator.tutor.pointing import point
from orchestrator.tutor.teaching import CheckedDraft, Plan, checker_for, cited, record_of, verifier_for
from orchestrator.tutor.understanding import Question

_EARLIER_MESSAGES = 3


def needs_review(plan: Plan, drafts: list[CheckedDraft], graded: Graded | None = None) -> str:
    return "hold" if _holds(plan, drafts) or (graded and graded.is_limited) else "clear"


def review(
    answer: Answer,
    plan: Plan,
    drafts: list[CheckedDraft],
    material: Material,
    detection: Detection,
    turn: Turn,
    step: Step,
    graded: Graded | None = None,
) -> Answer:
    lesson, record = plan.lesson, record_of(plan.lesson)
    limit = graded.help_level if graded and graded.is_limited else None
    # The problem may have been stated in an earlier message, or only named.
    earlier = [*(exchange.question for exchange in lesson.history[-_EARLIER_MESSAGES:]), lesson.earlier_topic]
    asked = "\n".join(dict.fromkeys([*(earlier if limit else []), record.student_text.strip()])).strip()
    draft = without_markers("\n\n".join(answer.paragraphs[len(plan.opening) :]), answer.citations)
    model = chat_model("ethical")
    result = ethical.review_reply(
        asked, draft, record.material, lesson.course, lesson.language, model, step.usage, limit
    )
    step.decision = f"{result.verdict} (held for: {', '.join(_holds(plan, drafts))})"
    passed = answer if result.verdict == Verdict.APPROVE else _rewritten(answer, result.text, plan)
    if not limit:
        return passed or _withheld(plan, result.reason)
    if passed:
        return replace(passed, paragraphs=[ethical.graded_notice(limit, lesson.language), *passed.paragraphs])
    flag = None if result.gives_away or result.text else Flag(InboxItem.Kind.WITHHELD, result.reason)
    return replace(point(material, detection, turn), flag=flag)


def _rewritten(answer: Answer, text: str, plan: Plan) -> Answer | None:
    """A rewrite is a model's text like any other, and there is nobody left to review it."""
    record = record_of(plan.lesson)
    screenings = [ethical.screen_paragraph(paragraph, record) for paragraph in paragraphs([text])]
    rewrite = [screening.text for screening in screenings if screening.text]
    if not rewrite or any(screening.risks for screening in screenings):
        return None
    verifier = verifier_for(plan.writers[0], plan)
    marked, citations = cited([*map(verifier.verified, rewrite)], plan, checker_for(plan.lesson.sources))
    return replace(answer, paragraphs=marked, citations=citations)


def withhold(
    plan: Plan, material: Material, turn: Turn, detection: Detection, error: Exception, graded: Graded | None = None
) -> Answer:
    if isinstance(error, ContentFiltered):
        return refusal(error, turn, detection)
    if graded and graded.is_limited:
        return point(material, detection, turn)
    return _withheld(plan, f"The review failed ({type(error).__name__}).")


def refusal(error: Exception, turn: Turn, detection: Detection) -> Answer:
    """The reply when the provider's content filter refused the turn."""
    if not isinstance(error, ContentFiltered):
        raise error
    if error.self_harm:
        return offer_support(turn, detection)
    return Answer([ethical.filtered_message(detection.language)], Outcome.FILTERED)


def aftercare(question: Question, history: History, material: Material | None = None) -> str:
    """Soon after signs of self-harm, only a return to coursework is taken at face value."""
    is_coursework = question.intent in (Intent.ADMINISTRATIVE, Intent.PRACTICE, Intent.PLAN) or (
        question.intent != Intent.MOTIVATIONAL and material is not None and bool(material.sources)
    )
    return "still worried" if history.gave_support_lately and not is_coursework else "go on"


def offer_support(turn: Turn, detection: Detection) -> Answer:
    text = ethical.support_message(detection.language, turn.enrolment.course.all_support_contacts)
    return Answer(list(paragraphs([text])), Outcome.SUPPORT, flag=Flag(InboxItem.Kind.WELLBEING, turn.message))


def support_for_a_file(attached: Attached, turn: Turn, detection: Detection) -> Answer:
    """Staff get the passage, as they would have got it typed."""
    note = f"{turn.message}\n\n{cause_for_concern(attached)}"
    return replace(offer_support(turn, detection), flag=Flag(InboxItem.Kind.WELLBEING, note))


def _holds(plan: Plan, drafts: list[CheckedDraft]) -> list[str]:
    return sorted({*plan.holds, *(risk for checked in drafts for risk in checked.risks)})


def _withheld(plan: Plan, reason: str) -> Answer:
    notice = ethical.withheld_message(plan.lesson.language)
    return Answer([notice], Outcome.WITHHELD, flag=Flag(InboxItem.Kind.WITHHELD, reason))
