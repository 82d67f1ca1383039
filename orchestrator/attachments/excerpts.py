"""Choosing the parts of a long text that bear on a question."""

import re
from collections import Counter
from collections.abc import Sequence
from math import log

from domain.text import fold
from domain.vocabulary import Language
from inference.chat import estimate_tokens
from knowledge.terms import language_of, terms_of

GAP = "\n[…]\n"
PART = 600  # characters

_PAGE_MARK = re.compile(r"^\[p\. (\d+)\]$", re.MULTILINE)
_PAGE_ASKED = re.compile(r"\b(?:pages?|paginas?|pag|p)\.? ?(\d{1,3})\b")
_ON_THE_PAGE = 100  # outweighs any shared words


def parts_of(text: str, size: int = PART) -> list[str]:
    """Cut at a line's end if there is one, else after a sentence or a word. Joined, they are the text."""
    start = rf".{{{size // 3},{size - 2}}}"
    return re.findall(rf".{{1,{size}}}\Z|{start}\n|{start}[.?!] |{start} |.{{{size}}}", text, re.DOTALL)


def excerpts(texts: Sequence[str], question: str, language: Language, room: int) -> list[str]:
    """Within `room` tokens in all. Short texts stay whole, and leave what they do not need to the longer ones."""
    chosen = {}
    shortest_first = sorted(range(len(texts)), key=lambda place: len(texts[place]))
    for done, place in enumerate(shortest_first):
        chosen[place] = _excerpt(texts[place], question, language, room // (len(texts) - done))
        room -= estimate_tokens(chosen[place])
    return [chosen[place] for place in range(len(texts))]


def _excerpt(text: str, question: str, language: Language, room: int) -> str:
    if estimate_tokens(text) <= room:
        return text
    parts = parts_of(text, max(30, min(PART, room)))  # even a small room then holds a few
    scores = _scores(parts, question, language_of(text[: 10 * PART], language))
    kept = set()
    for place in sorted(range(len(parts)), key=lambda place: -scores[place]):
        room -= estimate_tokens(parts[place] + GAP)
        if room < 0:
            break
        kept.add(place)
    shown = (
        part if place in kept else GAP if place - 1 in kept or not place else "" for place, part in enumerate(parts)
    )
    return "".join(shown).strip("\n")


def _scores(parts: list[str], question: str, language: Language) -> list[float]:
    """Rare words count most. A part passes some of its score to the next, where an exercise or argument goes on."""
    asked, pages = terms_of(question, language), set(_PAGE_ASKED.findall(fold(question)))
    shared = [terms_of(part, language) & asked for part in parts]
    counts = Counter(term for terms in shared for term in terms)
    own, page = [], ""
    for part, terms in zip(parts, shared, strict=True):
        spanned = [page, *_PAGE_MARK.findall(part)]
        page = spanned[-1]
        rarity = sum(log(len(parts) / counts[term]) for term in terms)
        own.append(rarity + _ON_THE_PAGE * (not pages.isdisjoint(spanned)))
    return [score + before / 3 for score, before in zip(own, [0.0, *own], strict=False)]
