"""Ordering passages: a weighted sum of standard scores, for meaning and for words."""

import numpy as np

from knowledge.search.bm25 import Mask, Scores
from knowledge.search.index import View
from knowledge.search.question import Question

# Beside the cosine, whose weight is 1.
_PASSAGE_WORDS = 0.5
_DOCUMENT_WORDS = 0.75
_DOCUMENT_PAIRS = 0.3
_ACROSS_LANGUAGES = 0.3  # of those three: only names and cognates can match
_DEFINITION = 2.0

_REPEAT_COST = 0.4  # of the best score


def score(question: Question, cosines: Scores | None, view: View) -> Scores:
    """For each passage; minus infinity for those that the reader may not see."""
    index = view.index
    in_passage = question.term_matches.bm25(index.lengths, view.rows)
    in_document, pairs_in_document = (
        _standard(matches.grouped(index.document_of).bm25(index.document_lengths, view.documents), view.documents)
        for matches in (question.term_matches, question.pair_matches)
    )
    scores = _PASSAGE_WORDS * _standard(in_passage, view.rows)
    scores += (_DOCUMENT_WORDS * in_document + _DOCUMENT_PAIRS * pairs_in_document)[index.document_of]
    if cosines is not None:
        scores = _standard(cosines, view.rows) + np.where(question.foreign_rows, _ACROSS_LANGUAGES, 1) * scores
    if question.subject.wants_definition:
        scores += _DEFINITION * question.defined
    return np.where(view.rows, scores, -np.inf)


def best_rows(scores: Scores, question: Question, view: View, limit: int) -> list[tuple[int, float]]:
    """Rows and their final scores. A document's further passages give way to a good one from another document."""
    document_of = view.index.document_of
    starts = np.flatnonzero(np.diff(document_of, prepend=-1))
    is_repeat = scores < np.maximum.reduceat(scores, starts)[document_of]
    # Across languages the right document is found more surely than the right passage, so its others stay.
    final = scores - (is_repeat & ~question.foreign_rows) * _REPEAT_COST * max(0, scores.max())
    rows = np.argsort(-final, kind="stable")[:limit]
    return [(int(row), float(final[row])) for row in rows if np.isfinite(final[row])]


def _standard(scores: Scores, visible: Mask) -> Scores:
    seen = scores[visible]
    return np.asarray((scores - seen.mean()) / max(float(seen.std()), 1e-6))
