"""Whether a passage answers a question at all.

Ranking says which passage is best, even when all are bad. The evidence here is absolute instead, so that it means
the same for three passages as for a textbook. The weights are rounded from a logistic regression on the tasks of
bench/retrieval.py, in units of cosine.
"""

import numpy as np

from knowledge.search.bm25 import Scores, idf
from knowledge.search.question import Question
from knowledge.search.view import View

_NEEDED = 0.9
_NEEDED_ACROSS_LANGUAGES = 0.52
_UNKNOWN_TERM = 0.2
_ASSUMED_COSINE = 0.3  # when there are no vectors
_LARGE_COURSE = 300  # passages
_UNSEEN_PASSAGES = 50  # a word in all of three passages is the topic, not a common word


def support(question: Question, cosines: Scores | None, view: View) -> Scores:
    """For each passage, by how much the evidence exceeds what is needed. Negative where it falls short."""
    if not question.terms:
        return np.full(len(view.rows), -1.0)
    matches = question.term_matches
    passages_with = np.bincount(matches.terms, minlength=len(question.terms))
    size = view.size + _UNSEEN_PASSAGES
    # A word that the material lacks weighs 1, a common one less, and a number or lone letter little.
    weights = idf(passages_with, size) / idf(np.zeros_like(passages_with), size)
    weights *= [1 if term.word.isalpha() and len(term.word) > 1 else 0.3 for term in question.terms]
    credits = weights * [0.7 if term.respelt else 1 for term in question.terms]

    matched = np.bincount(matches.rows, weights=credits[matches.terms], minlength=len(view.rows))
    matched_share = matched / weights.sum()
    unknown_share = weights[passages_with == 0].sum() / weights.sum()
    known_pairs = len(np.unique(question.pair_matches.terms))

    # Little material lacks many ordinary words, and offers fewer passages that could match by chance.
    smallness = np.clip(np.log10(_LARGE_COURSE / view.size), -1, 1)
    # That the material defines "direct labor" says nothing of a direct labor budget.
    is_unknown_term = question.subject.is_a_term and question.unmet_pairs > 0 and not question.defined.any()

    margin = (
        (_ASSUMED_COSINE if cosines is None else cosines)
        + 0.3 * matched_share
        + 0.4 * np.minimum(matched, 3)
        - (0.55 - 0.35 * max(smallness, 0)) * unknown_share
        + 0.35 * min(question.partly_defined.max(), 1) * (not is_unknown_term)
        + 0.04 * min(known_pairs, 6)
        + _naming(question, known_pairs) * (matched > 0)
        - _UNKNOWN_TERM * is_unknown_term
        - _NEEDED
    )
    if cosines is not None:
        across = cosines + 0.55 * matched_share + 0.05 * min(known_pairs, 6) + 0.05 * smallness
        margin = np.where(question.foreign_rows, across - _NEEDED_ACROSS_LANGUAGES, margin)
    return np.where(view.rows, margin, -1.0)


def _naming(question: Question, known_pairs: int) -> float:
    """A name counts when the material uses it whole: "production" and "budget" are not yet a production budget."""
    if question.is_identifier:
        return 0.4
    if not question.subject.is_a_name:
        return 0
    if known_pairs < len(question.pairs):
        return -0.25
    matches = question.pair_matches if question.pairs else question.term_matches
    uses = np.bincount(matches.terms, weights=matches.counts, minlength=1).min()
    return 0.4 if uses > 1 or question.defined.any() else 0
