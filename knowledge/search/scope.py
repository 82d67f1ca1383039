"""The part of a course that a student has open or names: "this page", "unit 3"."""

import re
from dataclasses import dataclass

import numpy as np

from courses.access import module_audience
from domain.page import Page
from domain.text import fold
from domain.units import MENTION, UNIT_WORD, number_in
from domain.vocabulary import Language
from knowledge.search.asking import subject_of
from knowledge.search.bm25 import Mask
from knowledge.search.index import IndexedDocument
from knowledge.search.view import View

_THIS = r"\b(?:this|these|the current|est[aeo]s?)"
_THIS_PAGE = re.compile(
    rf"(?:{_THIS} (?:page|reading|text|document|file|pdf|slides?|notes|video|section|article|activity|handout"
    r"|pagina|lectura|texto|documento|archivo|diapositivas?|apuntes|seccion|articulo|actividad)"
    r"|\b(?:the page|la pagina)(?! ?\w))\b"
)
_THIS_UNIT = re.compile(rf"{_THIS} {UNIT_WORD}s?\b")
_OVERVIEW = re.compile(
    r"\b(?:summar(?:y|i[sz]e)|sum up|recap|overview|outline|review|go over|tl;?dr|about|covers?|covered|says?|content"
    r"|(?:main|key|most important) (?:points?|ideas?|concepts?|takeaways?)|short|brief|quick|learn|study|talk(?:ing|s)?"
    r"|resum(?:e|a|en|es|ir)(?:me)?|repas[ao]\w{0,3}|trata|habla|dice|va|vemos|vimos|entra|contenido|breve|hazme|haz"
    r"|(?:ideas|puntos|conceptos) (?:principales|clave)|mas importante)\b"
)
_TELL_ME = re.compile(
    r"\b(?:summar|sum up|recap|overview|explain|cover|main|key|what.{1,30}about|whats? (?:is )?in|resum|explic|trata"
    r"|de que va|principales|clave)"
)
_TITLE_PARTS = re.compile(r" [|·»–—] |: ")
_LONGEST = 4000


@dataclass(frozen=True)
class Scope:
    documents: Mask  # the part that the message names or, failing that, the unit of the open page
    rest: str | None = None  # if it names a part: the message without that, and without "summarize"


def scope_of(text: str, page: Page | None, view: View) -> Scope | None:
    plain = fold(text[:_LONGEST])
    if (mention := MENTION.search(plain)) and (unit := view.documents & (view.index.units == number_in(mention))).any():
        return Scope(unit, _without(mention))
    if page is None or not (opened := _documents_on(page, view)).any():
        return None
    units = view.index.units[opened]
    around = opened | (view.documents & np.isin(view.index.units, units[units >= 0]))
    if mention := _THIS_PAGE.search(plain):
        return Scope(opened, _without(mention))
    mention = _THIS_UNIT.search(plain)
    return Scope(around, _without(mention) if mention else None)


def asks_for_overview(text: str) -> bool:
    """Of a page or unit as a whole, whether or not there is one: "summarize unit 3", but not "when is unit 3?"."""
    plain = fold(text[:_LONGEST])
    mention = MENTION.search(plain) or _THIS_PAGE.search(plain) or _THIS_UNIT.search(plain)
    return bool(mention and _TELL_ME.search(plain) and not subject_of(_without(mention), set(Language)).words)


def overview(documents: Mask, view: View, limit: int) -> list[int]:
    """Rows that span the documents, in their order: first how each opens, then how its sections do, then the rest."""
    index = view.index
    topics = documents & [document.in_outline for document in index.documents]
    rows = np.flatnonzero((topics if topics.any() else documents)[index.document_of]).tolist()
    # A glossary of many entries must not crowd out the one page that teaches them.
    rows = [row for row in rows if not index.passages[row].term] or rows
    by_depth: tuple[list[int], ...] = ([], [], [])
    for row in rows:
        passage, before = index.passages[row], index.passages[row - 1]
        opens = row == rows[0] or passage.document is not before.document
        by_depth[0 if opens else 1 if passage.headings != before.headings else 2].append(row)
    chosen: list[int] = []
    for candidates in by_depth:
        count = min(limit - len(chosen), len(candidates))
        chosen += [candidates[place * len(candidates) // count] for place in range(count)]
    return sorted(chosen)


def _without(mention: re.Match[str]) -> str:
    return _OVERVIEW.sub("", f"{mention.string[: mention.start()]} {mention.string[mention.end() :]}")


def _documents_on(page: Page, view: View) -> Mask:
    """By its module, else by its address, else by its title, which a browser may join to the course's."""
    audiences = [module_audience(page.module, restricted=closed) for closed in (False, True)] if page.module else []
    inside = f"{page.url}&"

    def is_there(document: IndexedDocument) -> bool:
        return document.audience in audiences or document.url == page.url != "" or document.url.startswith(inside)

    found: Mask = view.documents & [is_there(document) for document in view.index.documents]
    if not found.any() and not page.module:
        for title in (page.title, *_TITLE_PARTS.split(page.title)):
            found[view.index.called.get(fold(title), [])] = True
    return found & view.documents
