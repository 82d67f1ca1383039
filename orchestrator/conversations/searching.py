"""Finding words in one student's conversations. The database holds only ciphertext, so their turns are read here."""

import re
from collections.abc import Iterator
from dataclasses import replace
from uuid import UUID

from markdown_it import MarkdownIt

from courses.models import Enrolment
from domain.text import fold, words
from orchestrator.conversations.listing import Entry, Place, Snippet, entries_of
from orchestrator.models import Handoff

CHARACTERS_BEFORE, LONGEST_MATCH, CHARACTERS_AFTER = 24, 60, 90

_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
_CITATION_MARKER = re.compile(r" ?\[\d+\]")


def search(enrolment: Enrolment, query: str, after: Place | None, limit: int) -> list[Entry]:
    """Those with every word, or part of one, in the title or in one exchange. Case and accents do not count."""
    terms = words(query) or fold(query).split()
    if not terms:
        return []
    matches: dict[UUID, tuple[UUID | None, str]] = {}
    for conversation, turn, message, reply in _exchanges_of(enrolment):
        if conversation not in matches and _holds(f"{message} {reply}", terms):
            shown = _as_seen(reply)
            if _holds(f"{message} {shown}", terms):
                # A title is often the question itself, so the reply tells more.
                matches[conversation] = turn, shown if _holds(shown, terms) else f"{message} {shown}"
    found = [entry for entry in entries_of(enrolment, after) if entry.id in matches or _holds(entry.title, terms)]
    return [
        replace(entry, snippet=_snippet(*matches[entry.id], terms)) if entry.id in matches else entry
        for entry in found[:limit]
    ]


def _exchanges_of(enrolment: Enrolment) -> Iterator[tuple[UUID, UUID | None, str, str]]:
    """With the tutor, then with teachers."""
    turns = enrolment.turns.filter(conversation__deleted_at=None).order_by("created_at")
    yield from turns.values_list("conversation", "pk", "message", "reply")
    handoffs = Handoff.objects.filter(conversation__enrolment=enrolment)
    for conversation, note, reply in handoffs.values_list("conversation", "note", "replies__text"):
        yield conversation, None, note, reply or ""


def _as_seen(reply: str) -> str:
    """Without markup, citation markers and the addresses of links: nobody saw these as text."""
    blocks = (
        "".join(" " if piece.type.endswith("break") else piece.content for piece in block.children or [block])
        for block in _MARKDOWN.parse(_CITATION_MARKER.sub("", reply))
    )
    return " ".join(blocks)


def _holds(text: str, terms: list[str]) -> bool:
    folded = fold(text)
    return all(term in folded for term in terms)


def _snippet(turn: UUID | None, text: str, terms: list[str]) -> Snippet:
    """Around the longest term, which is the least likely to be a "the"."""
    pieces, longest = text.split(), max(terms, key=len)
    start = next((place for place, piece in enumerate(pieces) if longest in fold(piece)), 0)
    end = start + 1
    while start and set(words(pieces[start - 1])) & set(terms):
        start -= 1
    while end < len(pieces) and set(words(pieces[end])) & set(terms):
        end += 1
    before, match, after = " ".join(pieces[:start]), " ".join(pieces[start:end]), " ".join(pieces[end:])
    if len(before) > CHARACTERS_BEFORE:
        before = "…" + before[-CHARACTERS_BEFORE:].split(" ", 1)[-1]
    if len(after) > CHARACTERS_AFTER:
        after = after[:CHARACTERS_AFTER].rsplit(" ", 1)[0] + "…"
    return Snippet(turn, before and f"{before} ", match[:LONGEST_MATCH], after and f" {after}")
