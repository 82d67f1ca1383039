"""The words of a course's material, and the term that each of them stands for."""

import re
from collections import defaultdict
from functools import cached_property

from rapidfuzz import process
from rapidfuzz.distance import OSA, Indel

from domain.vocabulary import Language
from knowledge.terms import STOP_WORDS, stems

# How English and Spanish spell the same Latin or Greek root: "estadística", "hipótesis", "fijo", "cociente".
_RESPELLINGS = [
    (re.compile(pattern), spelling)
    for pattern, spelling in [
        (r"\bes(?=[cpqt])", "s"),
        ("ph", "f"),
        (r"ch|qu|z|\Bt(?=i(?:on|al|ent))", "c"),
        (r"\Bh", ""),
        ("y", "i"),
        ("x", "j"),
        ("ie", "e"),
        ("ue|ou", "o"),
        (r"(.)\1", r"\1"),
    ]
]
# The share of their letters in which cognates may differ: the roots, and the mean of roots and whole words.
_COGNATE_ROOTS, _COGNATE = 0.3, 0.25
_SHORT_ROOT = 4


def _respelt(text: str) -> str:
    """Words, one a line, in a spelling that their cognates in the other language share."""
    for pattern, spelling in _RESPELLINGS:
        text = pattern.sub(spelling, text)
    return text


class Vocabulary:
    """Of one language. Terms are numbered so that no two languages share a number."""

    def __init__(self, language: Language) -> None:
        self.language = language
        self.terms: dict[str, int] = {}  # by stem
        self.words: dict[str, int] = {}
        self._by_initial: dict[str, list[str]] = defaultdict(list)
        self._offset = list(Language).index(language)

    def learn(self, folded_words: list[str]) -> list[int]:
        """The terms of these words, without the stop words."""
        known, stop_words = self.words, STOP_WORDS[self.language]
        found = [word for word in folded_words if word not in stop_words]
        if new := [word for word in found if word not in known]:
            for word, stem in dict(zip(new, stems(new, self.language), strict=True)).items():
                known[word] = self.terms.setdefault(stem, len(self.terms) * len(Language) + self._offset)
                self._by_initial[word[0]].append(word)
        return [known[word] for word in found]

    def term_of(self, word: str) -> int | None:
        return self.terms.get(stems([word], self.language)[0])

    def corrections(self, word: str) -> list[int]:
        """The terms of which this word may be a typo, likeliest first."""
        edits = (len(word) >= 5) + (len(word) >= 10)
        known = self._by_initial.get(word[0], [])
        near = process.extract(word, known, scorer=OSA.distance, score_cutoff=edits, limit=None)
        return [self.words[spelling] for _, spelling in sorted((distance, spelling) for spelling, distance, _ in near)]

    def guesses(self, word: str) -> list[int]:
        """The same, also for a short word, or one that has lost its silent h."""
        known = [*self._by_initial.get(word[0], []), *self._by_initial.get("h", [])]
        edits = (len(word) >= 4) + (len(word) >= 10)
        near = process.extract(word, known, scorer=OSA.distance, score_cutoff=edits, limit=None)
        return [self.words[spelling] for spelling, *_ in near]

    def cognates(self, word: str, language: Language) -> list[int]:
        """The terms that may be this word of another language, likeliest first: "fixed" for "fijos"."""
        whole, root = _respelt(word), _respelt(stems([word], language)[0])
        roots, words = self._roots.get(root[:1], ([], []))
        # Short roots are a letter apart by chance: "tasa" and "task".
        cutoff = _COGNATE_ROOTS if len(root) > _SHORT_ROOT else 0
        near = process.extract(root, roots, scorer=Indel.normalized_distance, score_cutoff=cutoff, limit=None)
        ranked = sorted(
            ((distance + Indel.normalized_distance(whole, _respelt(words[place]))) / 2, words[place])
            for _, distance, place in near
        )
        return [self.words[other] for distance, other in ranked if distance <= _COGNATE]

    @cached_property
    def _roots(self) -> dict[str, tuple[list[str], list[str]]]:
        """By first letter: respelt stems, and their words."""
        by_initial: dict[str, tuple[list[str], list[str]]] = {}
        known = [word for word in self.words if word.isalpha()]
        for word, root in zip(known, _respelt("\n".join(stems(known, self.language))).split("\n"), strict=False):
            roots, words = by_initial.setdefault(root[:1], ([], []))
            roots.append(root)
            words.append(word)
        return by_initial
