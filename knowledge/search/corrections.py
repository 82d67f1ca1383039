"""A teacher's correction leads when its question is the one that is asked."""

import numpy as np

from knowledge.search.asking import subject_of
from knowledge.search.query import Query
from knowledge.search.question import Question
from knowledge.search.view import View

_ALIKE = 0.6  # the share of the two questions' terms that both have


def corrected(query: Query, question: Question, view: View) -> tuple[list[int], bool]:
    """The passages of the closest correction, and whether it answers this very question, and so stands alone."""
    index, matched = view.index, question.heading_matches.rows
    rows, shared = np.unique(matched[index.are_corrections[matched]], return_counts=True)
    likeness = {}
    for row, count in zip(rows.tolist(), shared.tolist(), strict=True):
        passage = index.passages[row]
        theirs = subject_of("".join(passage.headings[-1:]), {passage.document.language})
        share = count / max(len(question.terms) + len(set(theirs.words)) - count, count)
        likeness[row] = share, theirs.wants_definition == question.subject.wants_definition, passage.document.id
    best = max(likeness.values(), default=None)
    if best is None or best[0] < _ALIKE:
        return [], False
    is_same = best[0] == 1 and best[1] and not query.wants_example
    return [row for row in likeness if likeness[row] == best], is_same
