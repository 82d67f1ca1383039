"""The node that answers "what have I mastered?" from the database."""

from agents import coach
from agents.coach import Voice
from agents.translator import Detection
from domain.markdown import escape
from domain.practice import Offer, OfferKind, Practice, Scope
from domain.scaffolding import MASTERED_FROM
from domain.vocabulary import Intent
from learners.practice import Outlook, Progress, progress_of
from orchestrator.models import Turn
from orchestrator.practice.replies import Coaching

CONCEPTS_AT_EACH_END = 6


def report_mastery(message: str, detection: Detection, turn: Turn) -> Coaching:
    outlook, say = Outlook(turn.enrolment), Voice(detection.language)
    named = outlook.concepts_called(coach.asks_about_mastery(message) or "", say.language)
    known = [each for each in progress_of(outlook) if each.answers and (each.id in named or not named)]
    known.sort(key=lambda each: -(each.mastery or 0))
    del known[CONCEPTS_AT_EACH_END:-CONCEPTS_AT_EACH_END]
    reply = [say("progress"), "\n".join(_line(each, say) for each in known)] if known else [say("progress_none")]
    scope, practice = Scope(concepts=tuple(named)), Practice()
    concept = outlook.named(scope.sole_concept)
    if outlook.items_in(scope):
        reply.append(say("offer_practice"))
        practice = Practice(offer=Offer(kind=OfferKind.ANOTHER, concept=concept, scope=scope))
    return Coaching(reply, practice, topic=concept.name if concept else "", intent=Intent.REVIEW)


def _line(progress: Progress, say: Voice) -> str:
    line = say("progress_line", concept=escape(progress.name), mastery=progress.mastery, answers=progress.answers)
    if not progress.established:
        return f"- {line}, {say('progress_early')}"
    return f"- {line}, {say('progress_mastered')}" if (progress.mastery or 0) >= MASTERED_FROM else f"- {line}"
