"""Comparing the claims of new and changed documents with the rest of their course."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import TypeVar

from django.db import transaction
from django.db.models import Q

from courses.models import Course
from domain.claims import Comparison, read
from inference.embedding import Embedder
from knowledge.conflicts.blocking import Neighbourhood, Sketch, marks_of
from knowledge.conflicts.extracting import claims_in, is_exercise, without_pictures
from knowledge.conflicts.pairing import open_comparison
from knowledge.conflicts.rulings import key_of
from knowledge.conflicts.similarity import topic_similarities
from knowledge.models import Claim, ClaimScan, Conflict, Document, Ruling

Checkpoint = Callable[[], None]
Item = TypeVar("Item")

RULES_VERSION = 2  # raise it when claims are read or compared differently, and every course is scanned again
_BATCH = 100


@dataclass(frozen=True)
class Summary:
    documents: int  # compared in this run
    conflicts: int  # in the whole course, apart from those dismissed

    def __str__(self) -> str:
        return f"Documents checked for conflicts: {self.documents}. Conflicts in the course: {self.conflicts}."


def find_conflicts(course: Course, embedder: Embedder | None, checkpoint: Checkpoint) -> Summary:
    """Bring the course's conflicts up to date. Raises `ModelError`; the next run goes on from there."""
    for document in course.documents.select_related("claim_scan"):
        if not hasattr(document, "claim_scan") or document.claim_scan.stamp != _stamp(document):
            _store_claims(document, checkpoint)
    is_current = Q(similarity__lte=course.conflict_similarity) & (Q(embedder_name=embedder.name) if embedder else Q())
    scans = ClaimScan.objects.filter(document__course=course)
    pending = list(scans.exclude(is_current))
    if pending:
        _compare_documents(course, pending, embedder, checkpoint)
        with transaction.atomic():
            checkpoint()
            course.rulings.filter(conflicts=None, model_contradiction=None, dismissed=False, upheld="").delete()
    return Summary(
        len(pending), Conflict.objects.flagged().filter(ruling__course=course, ruling__dismissed=False).count()
    )


def _stamp(document: Document) -> str:
    return hashlib.sha256(f"{RULES_VERSION} {document.revision}".encode()).hexdigest()


def _store_claims(document: Document, checkpoint: Checkpoint) -> None:
    claims = []
    passages = list(document.passages.order_by("position").only("text", "position", "headings", "document_id"))
    among_examples = any(is_exercise(passage.text) for passage in passages)
    for passage, prose in zip(passages, without_pictures(passage.text for passage in passages), strict=True):
        if passage.position % _BATCH == 0:
            checkpoint()
        for sentence, text in claims_in(prose, [document.title, *passage.headings]):
            claim = Claim(passage=passage, sentence=sentence, text=text, among_examples=among_examples)
            claim.concepts, claim.marks = sorted(read(text).concepts), marks_of(read(text))
            claims.append(claim)
    with transaction.atomic():
        checkpoint()
        # If the document was replaced meanwhile, these are no longer its passages.
        if Document.objects.select_for_update().filter(pk=document.pk, revision=document.revision).exists():
            Claim.objects.filter(passage__document=document).delete()
            Claim.objects.bulk_create(claims, batch_size=500)
            ClaimScan.objects.update_or_create(
                document=document, defaults={"stamp": _stamp(document), "similarity": None}
            )


def _compare_documents(
    course: Course, scans: Sequence[ClaimScan], embedder: Embedder | None, checkpoint: Checkpoint
) -> None:
    in_course = Claim.objects.filter(passage__document__course=course).order_by("pk")
    rows = in_course.values_list("pk", "passage_id", "concepts", "marks").iterator()
    neighbourhood = Neighbourhood(Sketch(pk, passage, frozenset(of), tuple(marks)) for pk, passage, of, marks in rows)
    compared: set[tuple[int, int]] = set()
    for scan in scans:
        own = list(in_course.filter(passage__document=scan.document_id).values_list("pk", flat=True))
        for claim_ids in _batches(own):
            checkpoint()
            pairs = {(min(pk, other), max(pk, other)) for pk in claim_ids for other in neighbourhood.neighbours(pk)}
            for batch in _batches(sorted(pairs - compared)):
                _compare_pairs(course, batch, embedder, checkpoint)
            compared |= pairs
        with transaction.atomic():
            checkpoint()
            ClaimScan.objects.filter(pk=scan.pk, stamp=scan.stamp).update(
                similarity=course.conflict_similarity, embedder_name=embedder.name if embedder else ""
            )


def _compare_pairs(
    course: Course, pair_ids: Sequence[tuple[int, int]], embedder: Embedder | None, checkpoint: Checkpoint
) -> None:
    fields = ("text", "marks", "among_examples", "passage__document_id", "passage__headings")
    claims = Claim.objects.select_related("passage").only(*fields).in_bulk({pk for pair in pair_ids for pk in pair})
    pairs = [(claims[first], claims[second]) for first, second in pair_ids if first in claims and second in claims]
    comparisons = {pair: comparison for pair in pairs if (comparison := open_comparison(*pair))}
    similarities = topic_similarities(
        [(read(first.text), read(second.text)) for first, second in comparisons], embedder
    )
    with transaction.atomic():
        checkpoint()
        # Whoever replaces a document locks it first, so the claims that remain now stay until the commit.
        documents = Document.objects.filter(pk__in={claim.passage.document_id for claim in claims.values()})
        list(documents.select_for_update().order_by("pk").values_list("pk"))
        remaining = set(Claim.objects.filter(pk__in=claims).values_list("pk", flat=True))
        for (first, second), similarity in zip(comparisons, similarities, strict=True):
            if similarity <= course.conflict_similarity:
                pair = first, second
                Conflict.objects.filter(first__in=pair, second__in=pair).delete()  # as another embedder had it
            elif {first.pk, second.pk} <= remaining:
                _store_conflict(course, first, second, similarity, comparisons[first, second])


def _store_conflict(course: Course, first: Claim, second: Claim, similarity: float, comparison: Comparison) -> None:
    # Claims get new ids whenever their document is read again, but the document keeps its own.
    first, second = sorted((first, second), key=lambda claim: (claim.passage.document_id, claim.pk))
    ruling, _ = Ruling.objects.get_or_create(course=course, key=key_of(first, second))
    scores = {"similarity": similarity, "contradiction": comparison.contradiction, "clash": comparison.clash or ""}
    Conflict.objects.update_or_create(first=first, second=second, defaults={"ruling": ruling, **scores})


def _batches(items: Sequence[Item]) -> Iterator[list[Item]]:
    remaining = iter(items)
    while batch := list(islice(remaining, _BATCH)):
        yield batch
