"""Tools that find passages and definitions in the course's material."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from pydantic import BaseModel, Field

from agents.translator import detect_language
from chat.mcp.caller import Caller
from chat.mcp.limits import admit_search
from chat.mcp.offers import Arguments, Offer, Words
from chat.mcp.passages import OpenPassage, open_passages
from domain.text import words
from domain.vocabulary import Language
from inference.errors import ModelError
from knowledge.models import Passage
from knowledge.search import Findings, Query, search
from orchestrator.privacy.masking import masking_for
from orchestrator.tutor.gathering import MOST_SOURCES
from orchestrator.tutor.understanding import Embedding, embedding_of

MOST_PASSAGES = 10
_DEFINITIONS = 2
_WHAT_IS = {Language.ENGLISH: "What is {}?", Language.SPANISH: "¿Qué es {}?"}


class Search(Arguments):
    query: Words = Field(max_length=1000, description=gettext_noop("A question or a topic, in English or Spanish."))
    limit: int = Field(5, ge=1, le=MOST_PASSAGES, description=gettext_noop("The most passages to return."))


class Term(Arguments):
    term: Words = Field(max_length=200, description=gettext_noop("A word or a short phrase."))


class Found(BaseModel):
    passages: list[OpenPassage]
    note: str = ""


def search_course(caller: Caller, arguments: Search) -> Found:
    admit_search(caller.enrolment)
    passages = passages_on(caller, arguments.query)[: arguments.limit]
    return _found(caller, passages, _("The course material does not cover this."))


def define_term(caller: Caller, arguments: Term) -> Found:
    admit_search(caller.enrolment)
    entries = Passage.objects.filter(document__course=caller.enrolment.course_id).exclude(term="").order_by("pk")
    wanted = words(arguments.term)
    passages = open_passages(caller, [pk for pk, term in entries.values_list("pk", "term") if words(term) == wanted])
    if not passages:
        of_course = Language(caller.enrolment.course.language)
        language = detect_language(arguments.term, of_course, first_message=True).language
        findings = _find(caller, _WHAT_IS[language].format(arguments.term))
        # Across languages the words cannot show that it is defined, so the meaning has to do.
        defining = findings.sources if findings.is_topic or language != of_course else []
        passages = open_passages(caller, [hit.passage_id for hit in defining])[:_DEFINITIONS]
    return _found(caller, passages[:MOST_PASSAGES], _("The course does not define this term. Try a search."))


def passages_on(caller: Caller, text: str) -> list[OpenPassage]:
    """Those that the tutor would answer from, and then any others that stand out."""
    findings = _find(caller, text)
    if not findings.covered:
        return []
    best = {hit.passage_id: hit for hit in [*findings.sources, *findings.hits] if hit.relevant}
    passages = open_passages(caller, list(best))
    if len(passages) < len(best):  # what was held back will have crowded out what teaches it
        return open_passages(caller, [*best, *(hit.passage_id for hit in findings.hits)])[:MOST_SOURCES]
    return passages


def meaning_of(caller: Caller, text: str) -> Embedding:
    """As in a turn, words alone decide when the embedder fails."""
    try:
        with masking_for(caller.enrolment):
            return embedding_of(text)
    except ModelError:
        return Embedding()


def _find(caller: Caller, text: str) -> Findings:
    embedding = meaning_of(caller, text)
    language = detect_language(text, Language(caller.enrolment.course.language)).language
    return search(caller.clearance, Query(text, language, embedding.vector, embedding.model), 2 * MOST_PASSAGES)


def _found(caller: Caller, passages: list[OpenPassage], otherwise: str) -> Found:
    if passages:
        return Found(passages=passages)
    held = _("Passages that could give away open graded work are left out.") if caller.guarded else ""
    return Found(passages=[], note=f"{otherwise} {held}".strip())


TOOLS = [
    Offer(
        search_course,
        gettext_noop("Search the course"),
        gettext_noop("Finds the passages of the course material that answer a question, with links to cite."),
    ),
    Offer(
        define_term,
        gettext_noop("Look up a term"),
        gettext_noop("Gives a term's entry in the course's glossary, or else the passages that define it."),
    ),
]
