"""Picking a student's next question, and giving them their own copy of it."""

from uuid import UUID

from django.utils import timezone

from domain.bloom import Bloom
from domain.exercises import Kind
from domain.practice import Scope
from domain.scaffolding import DEVELOPING_BELOW, Scaffold
from domain.vocabulary import Language
from learners.items import Item
from learners.mastery import chances
from learners.models import PosedExercise
from learners.practice.choosing import UNKNOWN_MASTERY, Candidate, choose
from learners.practice.concealing import gives_away, shuffled
from learners.practice.outlook import Outlook

_DEMAND = {Kind.TRUE_FALSE: 0.0, Kind.CHOICE: 0.25, Kind.MATCHING: 0.5, Kind.SHORT: 0.75, Kind.NUMERICAL: 1.0}
_SHARE_OF_KIND = 0.6  # the rest of a question's demand is its Bloom level


def next_item(outlook: Outlook, scope: Scope, language: Language, pitch: Scaffold | None = None) -> Item | None:
    """`pitch` stands in for the student's own scaffold, when they ask for something easier or harder."""
    items, concepts = outlook.items_in(scope), outlook.in_course_order
    lateness = {concept.id: place / len(concepts) for place, concept in enumerate(concepts)}
    odds = chances(outlook.enrolment, [(item.concept_id, item.evidence_key) for item in items])
    candidates = [
        Candidate(
            mastery=outlook.mastery(item.concept_id),
            readiness=_readiness(outlook, item.concept_id),
            lateness=lateness.get(item.concept_id or 0, 1),
            scaffold=pitch or outlook.scaffold(item.concept_id),
            demand=_demand(item),
            chance=chance,
            review=outlook.reviews.get(item.evidence_key),
            questions_ago=outlook.questions_ago.get(item.evidence_key),
            is_given_away=scope.sole_concept is not None and _concept_is_secret(outlook, item),
            is_in_their_language=item.language == language,
        )
        for item, chance in zip(items, odds, strict=True)
    ]
    best = choose(candidates, timezone.now())
    return None if best is None else items[best]


def pose(outlook: Outlook, item: Item, scope: Scope, turn_id: UUID) -> PosedExercise:
    is_secret = _concept_is_secret(outlook, item)
    return PosedExercise.objects.create(
        enrolment=outlook.enrolment,
        posed_by=turn_id,
        item=item.evidence_key,
        concept_id=item.concept_id,
        concept_is_secret=is_secret,
        scope=scope.model_dump(exclude_defaults=True),
        question=shuffled(item.exercise, turn_id.int).model_dump_json(),
        aided=is_secret and scope.sole_concept == item.concept_id,
    )


def _demand(item: Item) -> float:
    bloom = min(1, (item.bloom - Bloom.REMEMBER) / (Bloom.APPLY - Bloom.REMEMBER))
    return _SHARE_OF_KIND * _DEMAND[item.content["kind"]] + (1 - _SHARE_OF_KIND) * bloom


def _readiness(outlook: Outlook, concept_id: int | None) -> float:
    earlier = outlook.concepts[concept_id].prerequisites if concept_id in outlook.concepts else []
    known = [outlook.mastery(pk) or UNKNOWN_MASTERY for pk in earlier if pk in outlook.practicable]
    return min(1, min(known, default=1) / DEVELOPING_BELOW)


def _concept_is_secret(outlook: Outlook, item: Item) -> bool:
    concept = outlook.named(item.concept_id)
    return concept is not None and gives_away(concept.name, item.exercise, Language(item.language))
