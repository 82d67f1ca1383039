"""Nodes that pose a question."""

from django.db import transaction

from agents import coach
from agents.coach import Voice
from agents.translator import Detection
from domain.markdown import escape
from domain.practice import Offer, OfferKind, Practice, Scope
from domain.scaffolding import Scaffold
from domain.text import fold
from domain.units import MENTION, number_in
from domain.vocabulary import Language
from knowledge.citing import citables
from learners.items import Item
from learners.models import PosedExercise
from learners.practice import Outlook, close, gives_away, next_item, note_help, pose
from orchestrator.engine import Step
from orchestrator.models import Turn
from orchestrator.practice.moves import Move
from orchestrator.practice.replies import Coaching
from orchestrator.tutor import by_rule
from orchestrator.tutor.gathering import Material
from orchestrator.tutor.history import History
from storage.leases import Lease


def pose_question(
    message: str,
    move: Move,
    detection: Detection,
    history: History,
    turn: Turn,
    lease: Lease,
    step: Step,
    material: Material | None = None,
) -> Coaching:
    outlook, say, material = Outlook(turn.enrolment), Voice(detection.language), material or Material()
    if not outlook.items or turn.conversation_id is None:  # a rehearsal may store nothing
        step.decision = "no questions"
        answer = by_rule.suggest_self_test(material, detection, turn)
        return Coaching(answer.paragraphs, citations=answer.citations)
    with transaction.atomic():
        lease.write()
        turn.enrolment.exercises.filter(posed_by=turn.pk).delete()  # left unseen by an attempt that died
    scopes = [move.scope] if move.scope else _scopes_asked_for(message, outlook, material, history, say.language)
    if not (scopes := [scope for scope in scopes if outlook.items_in(scope)]):
        step.decision = "none on that"
        return Coaching([say("none_on_that")], Practice(offer=Offer(kind=OfferKind.ANOTHER)))
    for scope in [*scopes, Scope()]:
        if item := next_item(outlook, scope, say.language, move.pitch):
            break
    else:
        step.decision = "none left"
        return Coaching(
            [say("still_open" if move.posed else "none_left")], Practice(exercise=move.posed and move.posed.pk)
        )

    scaffold = outlook.scaffold(item.concept_id)
    if move.with_hint is not None:
        scaffold = Scaffold.WORKED if move.with_hint else Scaffold.DIRECT
    with transaction.atomic():
        lease.write()
        if move.posed:
            close(move.posed, PosedExercise.State.SKIPPED, turn.pk)
        posed = pose(outlook, item, scope, turn.pk)
        clue = coach.clue_for(posed.exercise, say) if scaffold is Scaffold.WORKED else ""
        if move.with_hint:
            clue = coach.next_hint(posed.exercise, "", say)
        if clue:
            note_help(posed)
    pointer = pointer_to(outlook, item, posed, say) if scaffold in (Scaffold.WORKED, Scaffold.HINTS) else ""
    concept = None if posed.concept_is_secret else outlook.named(item.concept_id)
    card = coach.card_of(posed.exercise, concept, f"{clue} {pointer}".strip())
    if scope not in scopes:
        lead = say("posing_elsewhere")
    elif item.evidence_key in outlook.reviews:
        lead = say("posing_review")
    else:
        lead = say("posing_on", concept=escape(concept.name)) if concept else say("posing")
    question = coach.question_text(card, say)
    step.decision = f"{item.evidence_key}, {card.kind}, {scaffold}"
    practice = Practice(exercise=posed.pk, card=card, ending="\n\n".join(question))
    return Coaching([lead, *question], practice, topic=concept.name if concept else "", scaffold=scaffold)


def pointer_to(outlook: Outlook, item: Item, posed: PosedExercise, say: Voice) -> str:
    """Where to read, by name only: a citation would carry the passage, and with it the key."""
    passage = passage_behind(outlook, item)
    if not passage or not (found := citables(outlook.clearance, [passage]).get(passage)):
        return ""
    names = [name for name in dict.fromkeys([found.citation.title, found.heading]) if name]
    safe = [name for name in names if not gives_away(name, posed.exercise, Language(item.language))]
    return say("pointer", place=escape(" › ".join(safe))) if safe else ""


def passage_behind(outlook: Outlook, item: Item) -> int | None:
    concept = outlook.concepts.get(item.concept_id or 0)
    return item.passage_id or (concept.introduction if concept else None)


def _scopes_asked_for(
    message: str, outlook: Outlook, material: Material, history: History, language: Language
) -> list[Scope]:
    """The nearest to the request first."""
    found = outlook.scope_of_passages([source.citation.passage_id for source in material.sources])
    if unit := MENTION.search(fold(message)):
        return [scope for scope in [outlook.scope_of_unit(number_in(unit))] if scope]
    subject, is_plain = coach.subject_of(message)
    named = outlook.concepts_called(subject, language)
    if named or is_plain:
        return [scope for scope in (Scope(concepts=tuple(named)) if named else None, found) if scope]
    last = history.about_a_subject[-1] if history.about_a_subject else None
    just_taught = Scope.of(last.concept_id if last else None)
    return [just_taught if outlook.has_more_in(just_taught) else Scope()]
