"""When each sentence first appeared in its document, so that an edit elsewhere does not make a claim newer."""

import hashlib
from collections.abc import Iterator, Sequence
from datetime import datetime

from domain.text import fold
from knowledge.conflicts.extracting import prose_sentences, without_pictures
from knowledge.models import Claim, Document, Passage


def carry_dates_over(document: Document, replacements: Sequence[Passage]) -> None:
    """Note on the passages that are about to replace the document's which of their sentences it already has."""
    current = list(document.passages.order_by("position").only("text", "older_sentences", "document_id"))
    dates = {
        digest: passage.older_sentences.get(digest, document.changed_at.isoformat())
        for passage, digests in _with_digests(current)
        for digest in digests
    }
    for passage, digests in _with_digests(replacements):
        passage.older_sentences = {digest: dates[digest] for digest in digests if digest in dates}


def written_at(claim: Claim) -> datetime:
    changed_at = claim.passage.document.changed_at
    earlier = claim.passage.older_sentences.get(_digest(claim.sentence))
    return min(datetime.fromisoformat(earlier), changed_at) if earlier else changed_at


def _with_digests(passages: Sequence[Passage]) -> Iterator[tuple[Passage, list[str]]]:
    for passage, prose in zip(passages, without_pictures(passage.text for passage in passages), strict=True):
        yield passage, [_digest(sentence) for sentence in prose_sentences(prose)]


def _digest(sentence: str) -> str:
    return hashlib.sha256(fold(sentence).encode()).hexdigest()[:16]
