"""Finding the passages that answer a question, and telling when there are none."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from django.db.models import QuerySet

from courses.access import Clearance
from courses.models import Course
from domain.bloom import Bloom, level_of_request
from knowledge.graph import explore
from knowledge.models import Document
from knowledge.search import fusion, tiers
from knowledge.search.bm25 import Mask, Scores
from knowledge.search.calibration import calibrated
from knowledge.search.corrections import corrected
from knowledge.search.coverage import support
from knowledge.search.fusion import Opinion
from knowledge.search.index import IndexedPassage
from knowledge.search.index_cache import IndexCache
from knowledge.search.kinds import kind_of, weights_for
from knowledge.search.query import Kind, Query, Tier, Tuning
from knowledge.search.question import Question
from knowledge.search.scope import Scope, asks_for_overview, overview, scope_of
from knowledge.search.sides import rows_for
from knowledge.search.view import View
from storage.prepared import prepared

MAX_INDEX_BYTES = 400_000_000  # of all courses together, in each process

_ACROSS_LANGUAGES = 0.35  # of the words' weight: only names and cognates can match
# Across languages the right document is found more surely than the right passage, so its others mostly stay.
_REPEAT_COST, _REPEAT_COST_ACROSS = 0.35, 0.1
_RELEVANT_SHARE = 0.6  # of the way from the mean score to the best

# Multipliers, less 1.
_DEFINITION, _DEFINITION_ACROSS = 0.15, 0.5  # across languages, a whole name is the surest match there is
_CURRENT_UNIT = 0.15
_NAMED_PART = 1.0
_BLOOM = 0.05

_USUAL = Tuning()
_indexes = IndexCache(MAX_INDEX_BYTES)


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
    relevant: bool  # has enough evidence, and stands out


@dataclass(frozen=True)
class Findings:
    covered: bool
    hits: list[Hit]
    kind: Kind = Kind.FACTUAL
    sources: list[Hit] = field(default_factory=list)  # what an answer should rest on, best first
    paths: list[str] = field(default_factory=list)  # through the concept graph, best first
    is_topic: bool = False  # the material defines what was asked about, or gives it a heading
    is_mentioned: bool = False  # it has at least one of the question's words
    is_overview: bool = False  # the hits span a page or unit, in its order
    is_corrected: bool = False  # a teacher has answered this question, or one much like it


def search(clearance: Clearance, query: Query, limit: int = 5, tuning: Tuning = _USUAL) -> Findings:
    """The best passages that this reader may see. Other material has no effect on the result."""
    kind = kind_of(query.text)
    view, course_fusion = _view(clearance)
    if view is None:
        return Findings(covered=False, hits=[], kind=kind)
    scope = scope_of(query.text, query.page, view)
    question = Question(query.text if scope is None or scope.rest is None else scope.rest, query.language, view)
    is_named = scope is not None and scope.rest is not None
    wants_overview = asks_for_overview(query.text)
    if scope and is_named and (wants_overview or not question.terms):
        hits = [_hit(view.index.passages[row], 1, relevant=True) for row in overview(scope.documents, view, limit)]
        return Findings(covered=True, hits=hits, kind=kind, sources=hits, is_overview=True)
    if wants_overview and not (question.pairs and len(question.pair_matches.rows)):  # a syllabus may tell of "week 3"
        return Findings(covered=False, hits=[], kind=kind)

    cosines = None if query.vector is None else view.cosines(query.vector, query.embedder_name)
    supported = support(question, cosines and calibrated(cosines[0], query.embedder_name), view) >= 0
    leading, stands_alone = corrected(query, question, view)
    supported[leading] = True
    covered = bool(supported.any())
    weights = weights_for(kind, query.mastery, tuning.tiers)
    opinions = _opinions(weights, question, cosines, view)
    paths: list[str] = []
    if Tier.GRAPH in weights:
        explored = explore(clearance, query.text, query.language, query.vector, query.embedder_name)
        reached = tiers.by_graph(explored.passages, view)
        opinions.append(Opinion(reached, reached > 0, weights[Tier.GRAPH]))
        paths = explored.paths if covered else []
    if not any(opinion.found.any() for opinion in opinions):
        return Findings(covered=False, hits=[], kind=kind)

    multipliers = _multipliers(question, query.bloom or level_of_request(query.text), scope, view)
    scores = fusion.multiplied(fusion.by_score(opinions), multipliers)
    relevant = supported & _stands_out(scores, view)
    candidates = np.where(supported, scores, -np.inf) if np.isfinite(scores[supported]).any() else scores
    chosen = rows_for(clearance, query, question, candidates, cosines and cosines[0], view) if covered else []
    chosen = (leading if stands_alone else list(dict.fromkeys([*leading, *chosen])))[:limit]
    sources = [_hit(view.index.passages[row], float(scores[row]), relevant=True) for row in chosen]
    if (tuning.fusion or course_fusion) == Course.Fusion.RANK:
        scores = fusion.multiplied(fusion.by_rank(opinions), multipliers)
    scores = fusion.varied(
        scores, view.index.first_rows, np.where(question.foreign_rows, _REPEAT_COST_ACROSS, _REPEAT_COST)
    )
    hits = [
        _hit(view.index.passages[row], float(scores[row]), relevant=bool(relevant[row]) or (covered and rank == 0))
        for rank, row in enumerate(fusion.best_rows(scores, limit))
    ]
    is_topic, is_mentioned = covered and bool(question.defined.any()), len(question.term_matches.rows) > 0
    return Findings(covered, hits, kind, sources, paths, is_topic, is_mentioned, is_corrected=bool(leading))


def _view(clearance: Clearance) -> tuple[View | None, str]:
    """One query says whether the index is still current, who may see each document right now, and how to fuse."""
    rows = _revisions(clearance.course_id)
    view = _indexes.view(clearance, {revision: audience for revision, audience, _ in rows})
    return view, rows[0][2] if rows else ""


@prepared
def _revisions(course_id: int) -> QuerySet[Document, Any]:
    return Document.objects.filter(course_id=course_id).values_list("revision", "audience", "course__fusion")


def _opinions(
    weights: dict[Tier, float], question: Question, cosines: tuple[Scores, Scores] | None, view: View
) -> list[Opinion]:
    opinions = []
    if Tier.MEANING in weights and cosines:
        opinions.append(Opinion(tiers.by_meaning(*cosines, view), view.rows, weights[Tier.MEANING]))
    if Tier.WORDS in weights:
        scores = tiers.by_words(question, view)
        trust = np.where(question.foreign_rows, _ACROSS_LANGUAGES, 1) if opinions else 1
        opinions.append(Opinion(scores, scores > 0, weights[Tier.WORDS] * trust))
    return opinions


def _multipliers(question: Question, asked: Bloom, scope: Scope | None, view: View) -> Scores:
    by_level = np.array([1 + _BLOOM * asked.fit(level) for level in range(max(Bloom) + 1)])
    multipliers = by_level[view.index.blooms]
    if question.subject.wants_definition:
        multipliers *= 1 + np.where(question.foreign_rows, _DEFINITION_ACROSS, _DEFINITION) * question.defined
    if scope:
        favour = _CURRENT_UNIT if scope.rest is None else _NAMED_PART
        multipliers *= 1 + favour * scope.documents[view.index.document_of]
    return multipliers


def _stands_out(scores: Scores, view: View) -> Mask:
    mean = scores[np.isfinite(scores)].sum() / view.size
    return np.asarray(scores - mean >= _RELEVANT_SHARE * (scores.max() - mean))


def _hit(passage: IndexedPassage, score: float, *, relevant: bool) -> Hit:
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
        score=round(score, 5),
        relevant=relevant,
    )
