"""What each tier thinks of each passage: 0 where it sees nothing, and a few points for the best.

Word scores are shares of the best one, which mean the same in a handout and in a library.
"""

from collections.abc import Mapping

import numpy as np

from knowledge.search.bm25 import Scores
from knowledge.search.question import Question
from knowledge.search.view import View

_PASSAGE_WORDS = 4.0
_DOCUMENT_WORDS = 4.0
_DOCUMENT_PAIRS = 2.0
_HEADING_WORDS = 1.0

_THEME = 0.5  # how much of what a cosine owes to the course's theme is taken off
_DOCUMENT_MEANING = 0.5
_ORDINARY_PASSAGES = 3  # counted into each document's mean, so that a very short one does not stand out by chance

_GRAPH = 3.0


def by_words(question: Question, view: View) -> Scores:
    """In a passage it matters whether a word occurs; in a document, how much of the text it makes up."""
    index = view.index
    in_passage = question.term_matches.bm25(index.lengths, view.rows, k1=0.6, b=0.5)
    in_headings = question.heading_matches.bm25(index.heading_lengths, view.rows)
    in_document = question.term_matches.grouped(index.document_of).bm25(index.document_lengths, view.documents, 2, 1)
    pairs = question.pair_matches.grouped(index.document_of).bm25(index.document_lengths, view.documents)
    of_document = _DOCUMENT_WORDS * _share(in_document) + _DOCUMENT_PAIRS * _share(pairs)
    return _PASSAGE_WORDS * _share(in_passage) + _HEADING_WORDS * _share(in_headings) + of_document[index.document_of]


def by_meaning(cosines: Scores, owed_to_theme: Scores, view: View) -> Scores:
    """Standard scores, of the passage and of its document as a whole."""
    own = cosines - _THEME * owed_to_theme
    seen = own[view.rows]
    standard = (own - seen.mean()) / max(float(seen.std()), 1e-6)
    starts = view.index.first_rows
    of_document = np.add.reduceat(standard, starts) / (np.diff(starts, append=len(own)) + _ORDINARY_PASSAGES)
    return np.asarray(standard + _DOCUMENT_MEANING * of_document[view.index.document_of])


def by_graph(passages: Mapping[int, float], view: View) -> Scores:
    rows = view.index.rows_of(list(passages))
    scores = np.zeros(len(view.rows))
    scores[rows[rows >= 0]] = np.array(list(passages.values()))[rows >= 0]
    return _GRAPH * _share(scores * view.rows)


def _share(scores: Scores) -> Scores:
    return scores / max(float(scores.max()), 1e-9)
