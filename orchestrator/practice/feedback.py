"""The reply to a marked answer: what was wrong, what the material says, and what to do next."""

from dataclasses import replace

from agents import coach, librarian
from agents.coach import Voice
from agents.synthesis import Bibliography, Stylist
from agents.teaching import Source
from domain.exercises import Exercise, Marking, Response, mark
from domain.markdown import escape
from domain.practice import Offer, OfferKind, Practice, Result, Scope
from domain.scaffolding import MASTERED_FROM
from domain.vocabulary import Language
from knowledge.citing import citables
from knowledge.graph import VisibleConcept
from knowledge.terms import terms_of
from learners.items import Item
from learners.models import PosedExercise
from learners.practice import Outlook, concept_to_return_to, prerequisite_to_review
from orchestrator.practice.asking import passage_behind
from orchestrator.practice.replies import Coaching


class _Quoter:
    def __init__(self, outlook: Outlook, stylist: Stylist, language: Language) -> None:
        self._clearance, self._language = outlook.clearance, language
        self.bibliography = Bibliography(stylist)

    def quote(self, passage: int | None, about: str) -> list[str]:
        if not passage or not (found := citables(self._clearance, [passage]).get(passage)):
            return []
        excerpt = coach.briefly(found.citation.excerpt, about, self._language)
        source = Source(found.heading, replace(found.citation, excerpt=excerpt))
        return [self.bibliography.mark_quotation(text, [source]) for text in librarian.quotations([source])]


def feedback_on(posed: PosedExercise, item: Item, outlook: Outlook, stylist: Stylist, say: Voice) -> Coaching:
    exercise, language = posed.exercise, Language(item.language)
    response = Response.model_validate_json(posed.response) if posed.response else None
    marking, quoter = mark(exercise, response or Response()), _Quoter(outlook, stylist, language)
    concept = outlook.named(posed.concept_id)
    result = Result(
        exercise=posed.pk,
        correct=marking.correct,
        score=marking.score,
        concept=concept,
        mastery_before=posed.mastery_before,
        mastery=posed.mastery_after,
    )

    reply = coach.verdict_on(exercise, response, marking, say)
    quotation = quoter.quote(passage_behind(outlook, item), f"{exercise.stem} {marking.right_answer}")
    if terms_of(item.explanation, language) - terms_of(" ".join([*reply, *quotation]), language):
        reply.append(item.explanation)
    reply += quotation
    if response and (other := _confused_with(outlook, exercise, response, marking, item)):
        reply += [say("confused_with", term=escape(other.name)), *quoter.quote(other.introduction, other.name)]
    if progress := coach.mastery_line(result, say):
        reply.append(f"{progress} {say('aided')}" if posed.aided and marking.score else progress)
    closing, offer = _what_next(posed, outlook, quoter, say)
    is_routine = progress and not posed.aided and closing == [say("offer_another")]  # a bar and a button say as much
    return Coaching(
        [*reply, *closing],
        Practice(
            exercise=posed.pk, result=result, offer=offer, ending=f"{progress}\n\n{closing[0]}" if is_routine else ""
        ),
        quoter.bibliography.citations,
        topic=concept.name if concept else "",
    )


def _confused_with(
    outlook: Outlook, exercise: Exercise, response: Response, marking: Marking, item: Item
) -> VisibleConcept | None:
    """The other concept that a wrong answer names, unless the author has explained that mistake."""
    if marking.score or marking.feedback:
        return None
    language = Language(item.language)
    given = response.text or " ".join(option.text for option in exercise.options if option.id in response.options)
    terms = terms_of(given, language)
    others = (concept for concept in outlook.concepts.values() if concept.id != item.concept_id)
    return next((concept for concept in others if terms and terms == terms_of(concept.name, language)), None)


def _what_next(posed: PosedExercise, outlook: Outlook, quoter: _Quoter, say: Voice) -> tuple[list[str], Offer]:
    concept, scope, step_back = outlook.named(posed.concept_id), Scope(**posed.scope), []
    if concept and posed.correct and (stuck := concept_to_return_to(outlook, concept.id)):
        return [say("offer_return", concept=escape(stuck.name))], _offer(outlook, Scope.of(stuck.id))
    if concept and not posed.correct and (earlier := prerequisite_to_review(outlook, concept.id)):
        name = escape(earlier.name)
        step_back = [say("step_back", concept=escape(concept.name), prerequisite=name)]
        step_back += quoter.quote(earlier.introduction, earlier.name)
        if earlier.id in outlook.practicable:
            offer = _offer(outlook, Scope.of(earlier.id), OfferKind.PREREQUISITE)
            return [*step_back, say("offer_prerequisite", prerequisite=name)], offer
    if not posed.correct:
        return [*step_back, say("offer_after_mistake")], _offer(outlook, scope)
    if scope == Scope() or outlook.has_more_in(scope):
        return [say("offer_another")], _offer(outlook, scope)
    standing = outlook.standings.get(scope.sole_concept or 0)
    is_mastered = standing and standing.is_established and standing.probability >= MASTERED_FROM
    return [say("offer_to_move_on" if is_mastered else "offer_something_else")], _offer(outlook, Scope())


def _offer(outlook: Outlook, scope: Scope, kind: OfferKind = OfferKind.ANOTHER) -> Offer:
    return Offer(kind=kind, concept=outlook.named(scope.sole_concept), scope=scope)
