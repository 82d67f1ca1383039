"""Finding the passages that answer a question, and telling when there are none."""

from dataclasses import dataclass

import numpy as np

from courses.access import Clearance
from domain.vocabulary import Language
from inference.embedding import Vectors
from knowledge.bm25 import Mask, Scores
from knowledge.index import IndexedPassage
from knowledge.index_cache import IndexCache
from knowledge.models import Document
from knowledge.question import read_question

_indexes = IndexCache(max_passages=100_000)


@dataclass(frozen=True)
class Query:
    text: str
    language: Language
    vector: Vectors | None  # None when the embedder is unavailable; then words alone decide
    embedder_name: str


@dataclass(frozen=True)
class Hit:
    passage_id: int
    document_id: int
    source: str  # the file's name
    title: str
    heading: str
    locator: str  # such as "p. 3", or the section's heading
    url: str
    text: str
    score: float  # orders the hits of one search, and means nothing beyond it
    relevant: bool  # good enough to give to a model and to cite


@dataclass(frozen=True)
class Findings:
    covered: bool
    hits: list[Hit]


def search(clearance: Clearance, query: Query, limit: int = 5) -> Findings:
    """The best passages that this reader may see. Other material has no effect on the result."""
    documents = Document.objects.filter(course_id=clearance.course_id).values_list("revision", "audience")
    audiences = dict(documents)
    allowed = {revision for revision, audience in audiences.items() if audience in clearance.audiences}
    if not allowed:
        return Findings(covered=False, hits=[])
    index = _indexes.get(clearance.course_id, set(audiences))
    shown = np.array([document.revision in allowed for document in index.documents], dtype=bool)
    if not shown.any():
        return Findings(covered=False, hits=[])
    visible = shown[index.document_of]
    languages = {document.language for document in index.documents if document.revision in allowed}
    question = read_question(query.text, query.language, index, visible, languages)
    matches = index.terms.matches([list(term.forms.values()) for term in question.terms], visible)
    cosines = None if query.vector is None else index.similarities(query.vector, query.embedder_name, visible)
    share = np.bincount(matches.rows, minlength=len(visible)) / max(1, len(question.terms))
    support = share if cosines is None else 0.4 * share + cosines
    scores = 0.5 * _standard(matches.bm25(index.lengths, visible), visible)
    if cosines is not None:
        scores = scores + _standard(cosines, visible)
    rows = [row for row in np.argsort(-scores) if visible[row]][:limit]
    covered = bool(support[visible].max() >= 0.6)
    hits = [
        _hit(index.passages[row], float(scores[row]), covered and bool(row == rows[0] or support[row] >= 0.7))
        for row in rows
    ]
    return Findings(covered, hits)


def _standard(scores: Scores, visible: Mask) -> Scores:
    return np.asarray((scores - scores[visible].mean()) / (scores[visible].std() or 1))


def _hit(passage: IndexedPassage, score: float, relevant: bool) -> Hit:
    document = passage.document
    return Hit(
        passage_id=passage.id,
        document_id=document.id,
        source=document.name,
        title=document.title,
        heading=passage.headings[-1] if passage.headings else "",
        locator=passage.locator,
        url=document.url,
        text=passage.text,
        score=round(score, 4),
        relevant=relevant,
    )
