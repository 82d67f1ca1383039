"""A course's passages, arranged in memory for search. Never changed once built, so threads may share it."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from domain.vocabulary import Language
from inference.embedding import Vectors
from knowledge.definitions import defined_phrases
from knowledge.search.bm25 import Integers, Mask, Postings, Scores
from knowledge.terms import STOP_WORDS, stems, words

_SENTENCE_END = re.compile(r"[.?!] |\n")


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
        languages = np.array([passage.document.language.value for passage in passages], dtype=str)
        self.rows_in: dict[Language, Mask] = {language: languages == language.value for language in Language}
        self._index_words()
        self._index_definitions()
        self._index_vectors(vectors)

    def _index_words(self) -> None:
        self.term_numbers: dict[tuple[Language, str], int] = {}
        self.spellings: dict[tuple[Language, str], dict[str, int]] = {}  # by first letter: each word, and its term
        self._numbers: dict[Language, dict[str, int]] = {language: {} for language in Language}
        clauses = [
            (row, self._terms_of(words(clause), passage.document.language))
            for row, passage in enumerate(self.passages)
            for text in (*(passage.headings or [passage.document.title]), passage.text)
            for clause in _SENTENCE_END.split(text)
        ]
        terms = np.fromiter((term for _, clause in clauses for term in clause), dtype=np.int64)
        clause_of = np.repeat(np.arange(len(clauses)), [len(clause) for _, clause in clauses])
        rows = np.array([row for row, _ in clauses], dtype=np.int64)[clause_of]
        adjacent = clause_of[:-1] == clause_of[1:]
        self.terms = Postings(terms, rows)
        self.pairs = Postings((terms[:-1] << 32 | terms[1:])[adjacent], rows[1:][adjacent])
        self.lengths: Scores = np.bincount(rows, minlength=len(self.passages)).astype(np.float64)
        self.document_lengths: Scores = np.bincount(self.document_of, weights=self.lengths).astype(np.float64)

    def _terms_of(self, found: list[str], language: Language) -> list[int]:
        numbers, stop_words = self._numbers[language], STOP_WORDS[language]
        found = [word for word in found if word not in stop_words]
        if new := [word for word in found if word not in numbers]:
            for word, stem in zip(new, stems(new, language), strict=True):
                numbers[word] = self.term_numbers.setdefault((language, stem), len(self.term_numbers))
                self.spellings.setdefault((language, word[0]), {})[word] = numbers[word]
        return [numbers[word] for word in found]

    def _index_definitions(self) -> None:
        self.definitions: dict[tuple[int, ...], dict[int, float]] = {}  # a phrase's terms: rows, and how surely
        previous = None
        for row, passage in enumerate(self.passages):
            language, section = passage.document.language, (passage.document.id, passage.headings)
            heading = passage.headings[-1] if passage.headings and section != previous else ""
            for phrase, certainty in defined_phrases(passage.text, heading, language).items():
                self.definitions.setdefault(tuple(self._terms_of(list(phrase), language)), {})[row] = certainty
            previous = section

    def _index_vectors(self, vectors: list[bytes]) -> None:
        rows_by_model = defaultdict(list)
        for row, (passage, vector) in enumerate(zip(self.passages, vectors, strict=True)):
            rows_by_model[passage.document.embedder_name, len(vector) // 4].append(row)
        self.vectors: dict[tuple[str, int], tuple[Mask, Vectors]] = {}
        for (name, size), rows in rows_by_model.items():
            matrix = np.frombuffer(b"".join(vectors[row] for row in rows), dtype="<f4").reshape(len(rows), size)
            self.vectors[name, size] = np.isin(np.arange(len(vectors)), rows), matrix


class View:
    """The part of an index that one reader may see."""

    def __init__(self, index: CourseIndex, revisions: set[str]) -> None:
        self.index = index
        self.documents: Mask = np.array([document.revision in revisions for document in index.documents], dtype=bool)
        self.rows: Mask = self.documents[index.document_of]
        self.languages = sorted({document.language for document in index.documents if document.revision in revisions})

    def knows(self, term: int) -> bool:
        return bool(self.rows[self.index.terms.rows_with(term)].any())

    def knows_pair(self, first: int, second: int) -> bool:
        return bool(self.rows[self.index.pairs.rows_with(pair(first, second))].any())

    def cosines(self, vector: Vectors, embedder_name: str) -> Scores | None:
        """Of each passage with the vector, unless another model embedded some of the visible ones."""
        embedded, matrix = self.index.vectors.get((embedder_name, len(vector)), (None, None))
        if embedded is None or matrix is None or (self.rows & ~embedded).any():
            return None
        cosines = np.zeros(len(self.rows))
        cosines[embedded] = np.einsum("ij,j->i", matrix, vector)  # `@` would wake a pool of BLAS threads
        return cosines
