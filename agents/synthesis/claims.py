"""Which passage, if any, supports each sentence of an answer."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache

from agents.teaching import Source
from domain.claims import compare, read, with_subjects
from domain.prose import Verbatim, sentences
from domain.vocabulary import Language
from inference.embedding import Embedder, Vectors
from inference.errors import ModelError
from knowledge.terms import language_of, terms_of

FEWEST_TERMS = 3  # in a sentence that states something
SHARED_TERMS = 0.6  # of the sentence's own, for a passage in its language
SAME_MEANING = 0.68  # the cosine with one of a passage's sentences, in another language

_NUMBER = re.compile(r"(?<![\w.,])\d+(?:[.,]\d+)*")
_BULLET = re.compile(r"^\s*(?:[-*+>]|\d{1,3}[.)])\s+")
# A heading, a row, a question or a lead-in.
_STATES_NOTHING = re.compile(r"^\s*[#|]|[?:][*_\s]{0,6}$|^\*\*[^*]+(?<!\.)\*\*\s*$")


@dataclass(frozen=True)
class Claim:
    text: str
    source: Source | None  # None where no passage supports it


class ClaimChecker:
    """A sentence is supported when a passage holds its figures and most of its terms, and does not deny it."""

    def __init__(self, sources: Sequence[Source], embedder: Embedder | None) -> None:
        self._passages = [_Passage(source, embedder) for source in sources]
        self._embedder = embedder

    def check(self, sentence: str) -> Claim | None:
        """None for a sentence that claims nothing."""
        text = _BULLET.sub("", sentence).strip()
        language = language_of(text, self._passages[0].language if self._passages else Language.ENGLISH)
        terms = terms_of(text, language)
        if "```" in text or _STATES_NOTHING.search(text) or len(terms) < FEWEST_TERMS:
            return None
        figures = _figures(text)
        candidates = [passage for passage in self._passages if figures <= passage.figures]
        vector = self._vector(text) if any(passage.language != language for passage in candidates) else None
        matches = [
            passage.by_terms(terms) if passage.language == language else passage.by_meaning(vector)
            for passage in candidates
        ]
        best = max(matches, key=lambda match: match.strength, default=None)
        is_supported = best and best.strength >= 1 and _agrees(text, best.nearest)
        return Claim(text, best.source if best and is_supported else None)

    def _vector(self, text: str) -> Vectors | None:
        with suppress(ModelError):
            return self._embedder.embed([text])[0] if self._embedder else None
        return None


def check_claims(text: str, sources: Sequence[Source], embedder: Embedder | None) -> list[Claim]:
    checker, verbatim = ClaimChecker(sources, embedder), Verbatim(text)
    claims = (checker.check(verbatim.restore(sentence)) for sentence in sentences(verbatim.prose))
    return [claim for claim in claims if claim]


@dataclass(frozen=True)
class _Match:
    source: Source
    strength: float  # 1 is just enough
    nearest: str = ""  # of the passage's sentences


@lru_cache(maxsize=512)  # a turn checks against its passages twice, and a class asks about the same ones
def _terms_in(heading: str, text: str) -> tuple[Language, set[str], dict[str, set[str]]]:
    language = language_of(text, Language.ENGLISH)
    by_sentence = {sentence: terms_of(sentence, language) for sentence in sentences(text) if sentence.strip()}
    return language, terms_of(heading, language), by_sentence


class _Passage:
    def __init__(self, source: Source, embedder: Embedder | None) -> None:
        self._source, self._embedder = source, embedder
        self.language, self._heading, self._sentences = _terms_in(source.heading, source.text)
        self.figures = _figures(f"{source.heading} {source.text}")

    def by_terms(self, terms: set[str]) -> _Match:
        """A claim may join two of the passage's sentences. Words from all over it can be made to say anything."""
        nearest = max(self._sentences, key=lambda text: len(terms & self._sentences[text]), default="")
        found = self._heading | self._sentences.get(nearest, set())
        shared = max((len(terms & (found | other)) for other in self._sentences.values()), default=0)
        return _Match(self._source, shared / len(terms) / SHARED_TERMS, nearest)

    def by_meaning(self, vector: Vectors | None) -> _Match:
        if vector is None or self._vectors is None:
            return _Match(self._source, 0)
        cosines = self._vectors @ vector
        return _Match(self._source, float(cosines.max()) / SAME_MEANING, list(self._sentences)[int(cosines.argmax())])

    @cached_property
    def _vectors(self) -> Vectors | None:
        with suppress(ModelError):
            return self._embedder.embed(list(self._sentences)) if self._embedder and self._sentences else None
        return None


def _agrees(sentence: str, evidence: str) -> bool:
    """Stricter than the test for a conflict, since a missing citation costs less than a wrong one."""
    theirs = [read(clause) for _, clause in with_subjects([evidence])]
    for ours in (read(clause) for _, clause in with_subjects([sentence])):
        nearest = max(theirs, key=lambda other: len(ours.concepts & other.concepts), default=ours)
        shared = ours.concepts & nearest.concepts
        flips = (ours.is_negated != nearest.is_negated) + len((ours.opposites ^ nearest.opposites) & shared)
        if flips % 2 or (ours.values and nearest.values and compare(ours, nearest).clash):
            return False
    return True


def _figures(text: str) -> set[str]:
    """Without their separators, which differ between the languages."""
    return {re.sub(r"[.,]00$|[.,]", "", number) for number in _NUMBER.findall(text)}
