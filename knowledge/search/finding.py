"""Finding the passages that answer a question, and telling when there are none."""

from dataclasses import dataclass, field

from courses.access import Clearance
from knowledge.models import Document
from knowledge.search.coverage import support
from knowledge.search.index import IndexedPassage, View
from knowledge.search.index_cache import IndexCache
from knowledge.search.query import Kind, Query, Tuning
from knowledge.search.question import Question
from knowledge.search.ranking import best_rows, score

_RELEVANT_SHARE = 0.6  # of the best score

_indexes = IndexCache(max_passages=100_000)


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
    kind: Kind = Kind.FACTUAL
    paths: list[str] = field(default_factory=list)  # through the concept graph, best first


def search(clearance: Clearance, query: Query, limit: int = 5, tuning: Tuning = Tuning()) -> Findings:
    """The best passages that this reader may see. Other material has no effect on the result."""
    view = _view(clearance)
    if view is None:
        return Findings(covered=False, hits=[])
    question = Question(query.text, query.language, view)
    cosines = None if query.vector is None else view.cosines(query.vector, query.embedder_name)
    scores = score(question, cosines, view)
    supported = support(question, cosines, view) >= 0
    covered = bool(supported.any())
    relevant = supported & (scores >= _RELEVANT_SHARE * scores.max())
    hits = [
        _hit(view.index.passages[row], final_score, relevant=bool(relevant[row]) or (covered and rank == 0))
        for rank, (row, final_score) in enumerate(best_rows(scores, question, view, limit))
    ]
    return Findings(covered, hits)


def _view(clearance: Clearance) -> View | None:
    """One query says both whether the index is still current and who may see each document right now."""
    audiences = dict(Document.objects.filter(course_id=clearance.course_id).values_list("revision", "audience"))
    allowed = {revision for revision, audience in audiences.items() if clearance.admits(audience)}
    if not allowed:
        return None
    # A document that was rewritten since that query has another revision, and stays hidden for this search.
    view = View(_indexes.get(clearance.course_id, set(audiences)), allowed)
    return view if view.rows.any() else None


def _hit(passage: IndexedPassage, final_score: float, *, relevant: bool) -> Hit:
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
        score=round(final_score, 4),
        relevant=relevant,
    )
