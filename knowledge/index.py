"""A course's passages, arranged in memory for search. Never changed once built, so threads may share it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from domain.vocabulary import Language
from inference.embedding import Vectors
from knowledge.bm25 import Integers, Mask, Postings, Scores
from knowledge.definitions import defined_terms
from knowledge.terms import STOP_WORDS, stems, words


@dataclass(frozen=True, slots=True)
class IndexedDocument:
    id: int
    revision: str
    name: str
    title: str
    url: str
    language: Language
    embedder_name: str


@dataclass(frozen=True, slots=True)
class IndexedPassage:
    id: int
    document: IndexedDocument
    headings: Sequence[str]
    locator: str
    text: str


def pair(first: int, second: int) -> int:
    """The number of two terms that follow each other."""
    return first << 32 | second


class CourseIndex:
    def __init__(self, passages: list[IndexedPassage], vectors: list[bytes]) -> None:
        """Each passage is a row. The passages of a document come together and in order."""
        self.passages = passages
        self.documents = list(dict.fromkeys(passage.document for passage in passages))
        numbers = {document.id: number for number, document in enumerate(self.documents)}
        self.document_of: Integers = np.array([numbers[passage.document.id] for passage in passages], dtype=np.int64)
        self._index_words()
        self._index_definitions()
        self._index_vectors(vectors)

    def similarities(self, vector: Vectors, embedder_name: str, visible: Mask) -> Scores | None:
        """The cosine of each passage, unless another model embedded some of the visible ones."""
        embedded, matrix = self._vectors.get((embedder_name, len(vector)), (None, None))
        if embedded is None or matrix is None or (visible & ~embedded).any():
            return None
        cosines = np.zeros(len(self.passages))
        cosines[embedded] = matrix @ vector
        return cosines

    def _index_words(self) -> None:
        self.term_numbers: dict[tuple[Language, str], int] = {}
        self.spellings: dict[Language, dict[str, int]] = defaultdict(dict)  # each word as written, and its term
        by_row = [self._terms_of(passage) for passage in self.passages]
        self.lengths: Scores = np.array([len(terms) for terms in by_row], dtype=np.float64)
        self.document_lengths: Scores = np.bincount(self.document_of, weights=self.lengths).astype(np.float64)
        terms = np.fromiter((term for terms in by_row for term in terms), dtype=np.int64)
        rows = np.repeat(np.arange(len(by_row)), self.lengths.astype(np.int64))
        same_row = rows[:-1] == rows[1:]
        self.terms = Postings(terms, rows)
        self.pairs = Postings((terms[:-1] << 32 | terms[1:])[same_row], rows[1:][same_row])

    def _terms_of(self, passage: IndexedPassage) -> list[int]:
        language = passage.document.language
        known, stop_words = self.spellings[language], STOP_WORDS[language]
        headings = passage.headings or [passage.document.title]
        found = [word for word in words(" ".join([*headings, passage.text])) if word not in stop_words]
        new = [word for word in found if word not in known]
        for word, stem in zip(new, stems(new, language), strict=True):
            known[word] = self.term_numbers.setdefault((language, stem), len(self.term_numbers))
        return [known[word] for word in found]

    def _index_definitions(self) -> None:
        self.definitions: dict[str, dict[int, float]] = {}
        previous = None
        for row, passage in enumerate(self.passages):
            section = (passage.document.id, passage.headings)
            heading = passage.headings[-1] if passage.headings and section != previous else ""
            for key, certainty in defined_terms(passage.text, heading, passage.document.language).items():
                self.definitions.setdefault(key, {})[row] = certainty
            previous = section

    def _index_vectors(self, vectors: list[bytes]) -> None:
        rows_by_model = defaultdict(list)
        for row, (passage, vector) in enumerate(zip(self.passages, vectors, strict=True)):
            rows_by_model[passage.document.embedder_name, len(vector) // 4].append(row)
        self._vectors: dict[tuple[str, int], tuple[Mask, Vectors]] = {}
        for (name, size), rows in rows_by_model.items():
            matrix = np.frombuffer(b"".join(vectors[row] for row in rows), dtype="<f4").reshape(len(rows), size)
            self._vectors[name, size] = np.isin(np.arange(len(vectors)), rows), matrix
