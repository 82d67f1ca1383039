"""Nodes that fetch what an answer needs."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

from agents import translator
from agents.moodle import Enquiry
from agents.teaching import Source
from agents.translator import Detection
from courses.access import Clearance, clearance_of
from domain.bloom import Bloom, level_of_request
from domain.citations import Citation
from domain.page import Page
from domain.scaffolding import Scaffold
from domain.vocabulary import Intent, Language
from inference.embedding import Vectors
from inference.models import chat_model
from knowledge.search import Findings, Hit, Query, Tuning, asks_for_example, search
from orchestrator.engine import Step
from orchestrator.models import Turn
from orchestrator.tutor.approach import Approach
from orchestrator.tutor.attached import Attached
from orchestrator.tutor.file_search import find_for_files
from orchestrator.tutor.focusing import subject_of
from orchestrator.tutor.understanding import Embedding, Question, course_language, embedding_of

MOST_SOURCES = 5
_OVERVIEW_SOURCES = 8
_A_BEGINNERS_MASTERY = 0.2


@dataclass(frozen=True)
class Material:
    sources: list[Source] = field(default_factory=list)  # empty when the material does not cover the question
    query: str = ""  # what found them
    paths: list[str] = field(default_factory=list)  # through the concept graph, best first
    bloom: Bloom = Bloom.UNDERSTAND  # what the student asks for
    topic: str = ""  # the question's, unless the search showed that it is about something else
    is_overview: bool = False  # the sources span a page or unit
    prerequisites: list[str] = field(default_factory=list)  # names of concepts that the first sources introduce


@dataclass(frozen=True)
class Searcher:
    """Who searches, and how: all that stays the same for each query of a turn."""

    clearance: Clearance
    language: Language
    vector_of: Callable[[str], Vectors | None] = lambda text: None
    embedder_name: str = ""
    page: Page = field(default_factory=Page)
    approach: Approach = field(default_factory=Approach)
    wants_example: bool = False
    translations: Mapping[str, tuple[str, Language]] = field(default_factory=dict)
    limit: int = _OVERVIEW_SOURCES
    tuning: Tuning = field(default_factory=Tuning)

    def find(self, text: str) -> Findings:
        # A translation only changes the words; the multilingual vector serves both languages.
        words, language = self.translations.get(text, (text, self.language))
        page = None if self.page == Page() else self.page
        approach = self.approach
        query = Query(
            words,
            language,
            self.vector_of(text),
            self.embedder_name,
            mastery=_A_BEGINNERS_MASTERY if approach.mastery is None and approach.needs_support else approach.mastery,
            page=page,
            wants_example=self.wants_example,
            bloom=approach.bloom,
            wants_simple=approach.needs_support,
        )
        return search(self.clearance, query, self.limit, self.tuning)

    def overview_of_page(self) -> Findings:
        query = Query("summarize this page", Language.ENGLISH, None, "", page=self.page)
        findings = search(self.clearance, query, self.limit)
        return findings if findings.is_overview else Findings(covered=False, hits=[])


def _needs_material(question: Question) -> bool:
    return question.intent not in (Intent.SOCIAL, Intent.FOLLOWUP, Intent.PLAN)


def needs_translation(question: Question, detection: Detection, turn: Turn) -> str:
    differs = detection.language != course_language(turn) and question.intent != Intent.PRACTICE
    return (
        "translate" if turn.enrolment.course.translate_questions and differs and _needs_material(question) else "go on"
    )


def translate(question: Question, turn: Turn, step: Step) -> str:
    step.decision = f"into {course_language(turn)}"
    return translator.translate(question.query, course_language(turn), chat_model("translator"), step.usage)


def what_to_gather(question: Question, enquiry: Enquiry | None = None) -> list[str]:
    wanted = {
        "search": _needs_material(question),
        "read_records": bool(enquiry and enquiry.parts),
    }
    return [node for node, needed in wanted.items() if needed]


def search_material(
    message: str,
    page: Page,
    question: Question,
    approach: Approach,
    detection: Detection,
    embedding: Embedding,
    turn: Turn,
    step: Step,
    translation: str = "",
    attached: Attached | None = None,
) -> Material:
    def vector_of(text: str) -> Vectors | None:
        return embedding_of(text).vector if text != message and embedding.model else embedding.vector

    searcher = Searcher(
        clearance_of(turn.enrolment),
        detection.language,
        vector_of,
        embedding.model,
        page,
        approach,
        wants_example=asks_for_example(message),
        translations={question.query: (translation, course_language(turn))} if translation else {},
    )
    if attached and attached.readable:
        settled, findings = _look_up_files(question, attached, searcher)
    else:
        settled, findings = look_up(question, searcher)
    bloom = approach.bloom or level_of_request(question.text)
    if not findings.covered:
        step.decision = "not covered"
        return Material(bloom=bloom, topic=settled.topic)
    hits = findings.sources[: None if findings.is_overview else MOST_SOURCES]
    if approach.scaffold is Scaffold.WORKED and not (findings.is_overview or searcher.wants_example):
        example = replace(searcher, wants_example=True).find(settled.query).sources[:1]
        hits = list({hit.passage_id: hit for hit in [*hits[:1], *example, *hits]}.values())[:MOST_SOURCES]
    step.decision = f"passages: {len(hits)} ({'overview' if findings.is_overview else findings.kind})"
    sources = [_source(hit) for hit in hits]
    return Material(sources, settled.query, findings.paths, bloom, settled.topic, findings.is_overview)


def look_up(question: Question, searcher: Searcher) -> tuple[Question, Findings]:
    """What the first query that the material covers finds, and the question with that query and its topic."""
    if question.about_the_page and (findings := searcher.overview_of_page()).covered:
        return replace(question, query=findings.hits[0].title, topic=findings.hits[0].title), findings
    if question.new_subject:
        alone = searcher.find(question.new_subject)
        stands_alone = alone.is_topic or (alone.covered and " " in question.new_subject)
        if stands_alone or not alone.is_mentioned:
            return replace(question, query=question.text, topic=question.new_subject), searcher.find(question.text)
    findings = searcher.find(question.query)
    if findings.is_overview:
        return replace(question, topic=findings.hits[0].title), findings
    for other in dict.fromkeys(() if findings.covered else question.other_queries):
        if other != question.query and (instead := searcher.find(other)).covered:
            return replace(question, query=other), instead
    return question, findings


def _look_up_files(question: Question, attached: Attached, searcher: Searcher) -> tuple[Question, Findings]:
    """The query and topic are stored with the turn and shown to staff, so they are the material's words."""
    if subject_of(question.text) and (typed := look_up(question, searcher))[1].covered:
        return typed
    findings = find_for_files(attached, searcher.find)
    if not findings.covered:  # graded work is known by its own words
        return look_up(question, searcher) if question.other_queries else (question, findings)
    heading = findings.sources[0].heading or findings.sources[0].title
    return replace(question, query=heading, topic=heading), findings


def _source(hit: Hit) -> Source:
    citation = Citation(hit.source, hit.title, hit.locator, hit.url, hit.text, hit.document_id, hit.passage_id)
    return Source(hit.heading, citation)
