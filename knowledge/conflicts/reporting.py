"""The conflicts that touch some passages, each with its leading side."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Q, QuerySet

from courses.access import Clearance
from domain.authority import Authority
from domain.bloom import Bloom
from domain.claims import is_about_course, read
from knowledge.conflicts.dating import written_at
from knowledge.conflicts.precedence import Source, standing
from knowledge.conflicts.rulings import upheld_claim
from knowledge.models import Claim, Conflict
from storage.prepared import prepared


@dataclass(frozen=True)
class Side:
    passage_id: int
    claim: str  # a whole sentence, as the passage has it


@dataclass(frozen=True)
class Disagreement:
    leading: Side
    other: Side


def disagreements(clearance: Clearance, passage_ids: Iterable[int], bloom: Bloom) -> list[Disagreement]:
    """Those with a side among the passages and both sides open to the reader, in the order of the passages."""
    rank = {pk: position for position, pk in enumerate(dict.fromkeys(passage_ids))}
    found = []
    for conflict in _touching(clearance.course_id, tuple(rank)):
        claims = in_order(conflict, bloom)
        if all(clearance.admits(claim.passage.document.audience) for claim in claims):
            found.append(Disagreement(*(Side(claim.passage_id, claim.sentence) for claim in claims)))
    return sorted(
        dict.fromkeys(found),
        key=lambda pair: min(rank.get(side.passage_id, len(rank)) for side in (pair.leading, pair.other)),
    )


@prepared
def _touching(course_id: int, passage_ids: tuple[int, ...]) -> QuerySet[Conflict]:
    return (
        Conflict.objects.flagged()
        .filter(ruling__course=course_id, ruling__dismissed=False)
        .filter(Q(first__passage__id__in=passage_ids) | Q(second__passage__id__in=passage_ids))
        .order_by("-contradiction", "pk")
        .with_sources()
    )


def in_order(conflict: Conflict, bloom: Bloom | None = None) -> tuple[Claim, Claim]:
    """The leading claim and the other. A teacher's choice outranks everything, and a correction the rest."""
    first, second = conflict.first, conflict.second
    # A deadline is at no level of thinking, whatever the passage around it teaches.
    asked = None if is_about_course(read(first.text)) else bloom

    def merit(claim: Claim, rival: Claim) -> tuple[bool, bool, float, float]:
        source = _source(claim)
        return (
            claim == upheld_claim(conflict),
            source.authority == Authority.CORRECTION,
            round(standing(source, _source(rival), asked), 9),
            source.dated.timestamp(),  # a tie goes to the later change
        )

    return (first, second) if merit(first, second) > merit(second, first) else (second, first)


def _source(claim: Claim) -> Source:
    document = claim.passage.document
    return Source(Authority(document.authority), claim.passage.bloom, document.year, written_at(claim))
