"""A course's passages, arranged in memory for search. Never changed once built, so threads may share it."""

import re
import sys
from array import array
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from domain.text import fold
from domain.vocabulary import Language
from inference.embedding import Vectors
from knowledge.definitions import FIRM, LIKELY, defined_phrases
from knowledge.search.bm25 import Integers, Mask, Postings, Scores
from knowledge.search.vocabulary import Vocabulary
from knowledge.terms import words

SENTENCE_END = re.compile(r"[.?!] |\n")
_OTHER_NAME = re.compile(r"[()/,;]")  # as in "net present value (NPV)"
_BREAK = -1  # stands between clauses, whose words make no pair

# What Python spends on the objects around each, as bench/search_scale.py measures it.
_BYTES_PER_PASSAGE, _BYTES_PER_DOCUMENT, _BYTES_PER_WORD, _BYTES_PER_DEFINITION = 300, 900, 350, 400


@dataclass(frozen=True, slots=True)
class IndexedDocument:
    id: int
    revision: str
    name: str
    title: str
    url: str
    audience: str
    language: Language
    embedder_name: str
    unit: int | None
    in_outline: bool
    is_correction: bool = False


@dataclass(frozen=True, slots=True)
class IndexedPassage:
    id: int
    document: IndexedDocument
    headings: Sequence[str]
    locator: str
    text: str
    term: str
    bloom: int


def pair(first: int, second: int) -> int:
    """The number of two terms that follow each other."""
    return first << 32 | second


class CourseIndex:
    def __init__(self, embedded: Iterable[tuple[IndexedPassage, bytes]]) -> None:
        """Each passage is a row. The passages of a document come together and in order."""
        self.passages: list[IndexedPassage] = []
        self.vectors: dict[tuple[str, int], tuple[Integers, Vectors]] = {}  # by model and size: rows, and a matrix
        self._take(embedded)
        self._index_documents()
        self.ids: Integers = np.array([passage.id for passage in self.passages], dtype=np.int64)
        self._by_id = np.argsort(self.ids)
        self.blooms: Integers = np.array([passage.bloom for passage in self.passages], dtype=np.intp)
        self.vocabularies = {language: Vocabulary(language) for language in Language}
        self._index_words()
        self._index_definitions()
        self.nbytes = self._size()

    def rows_of(self, passage_ids: Sequence[int]) -> Integers:
        """-1 for a passage that is not here."""
        places = np.searchsorted(self.ids, passage_ids, sorter=self._by_id).clip(max=len(self.ids) - 1)
        return np.where(self.ids[self._by_id[places]] == passage_ids, self._by_id[places], -1)

    def _take(self, embedded: Iterable[tuple[IndexedPassage, bytes]]) -> None:
        by_model: dict[tuple[str, int], tuple[list[int], bytearray]] = defaultdict(lambda: ([], bytearray()))
        for row, (passage, vector) in enumerate(embedded):
            self.passages.append(passage)
            rows, floats = by_model[passage.document.embedder_name, len(vector) // 4]
            rows.append(row)
            floats += vector
        for (name, size), (rows, floats) in by_model.items():
            self.vectors[name, size] = np.array(rows), np.frombuffer(floats, dtype="<f4").reshape(len(rows), size)

    def _index_documents(self) -> None:
        owners = np.array([passage.document.id for passage in self.passages], dtype=np.int64)
        is_first = np.diff(owners, prepend=-1) != 0
        self.first_rows: Integers = np.flatnonzero(is_first)
        self.document_of: Integers = is_first.cumsum() - 1
        self.documents = [self.passages[row].document for row in self.first_rows]
        self.revisions = frozenset(document.revision for document in self.documents)
        self.units: Integers = np.array([-1 if d.unit is None else d.unit for d in self.documents], dtype=np.int64)
        self.are_corrections: Mask = np.array([d.is_correction for d in self.documents], dtype=bool)[self.document_of]
        self.called: dict[str, list[int]] = {}  # documents by folded title and by name
        for number, document in enumerate(self.documents):
            for label in {fold(document.title), fold(document.name)} - {""}:
                self.called.setdefault(label, []).append(number)
        languages = np.array([document.language.value for document in self.documents], dtype=str)
        self.rows_in: dict[Language, Mask] = {key: (languages == key.value)[self.document_of] for key in Language}

    def _index_words(self) -> None:
        found, in_headings = array("i"), array("i")
        sizes, heading_sizes = [], []
        labels: list[str] = []
        heading: list[int] = []
        for row, passage in enumerate(self.passages):
            above = [*(passage.headings or [passage.document.title]), passage.term]
            if above != labels or passage.document is not self.passages[row - 1].document:
                labels, heading = above, self._terms_of("\n".join(dict.fromkeys(above)), passage.document.language)
            terms = heading + self._terms_of(passage.text, passage.document.language)
            found.extend(terms)
            sizes.append(len(terms))
            in_headings.extend(heading)
            heading_sizes.append(len(heading))
        self.headings, self.heading_lengths = _postings(np.asarray(in_headings), heading_sizes)
        self.terms, self.lengths = _postings(np.asarray(found), sizes)
        self.pairs = _pair_postings(np.asarray(found), sizes)
        self.document_lengths: Scores = np.bincount(self.document_of, weights=self.lengths).astype(np.float64)

    def _terms_of(self, text: str, language: Language) -> list[int]:
        terms: list[int] = []
        for clause in SENTENCE_END.split(text):
            terms += self.vocabularies[language].learn(words(clause))
            terms.append(_BREAK)
        return terms

    def _index_definitions(self) -> None:
        self.definitions: dict[tuple[int, ...], dict[int, float]] = {}  # a phrase's terms: rows, and how surely
        previous = None
        for row, passage in enumerate(self.passages):
            language, section = passage.document.language, (passage.document.id, passage.headings, passage.term)
            heading = passage.headings[-1] if passage.headings and section != previous else ""
            phrases = defined_phrases(passage.text, heading, language)
            if passage.term and section != previous:
                names = [passage.term, *_OTHER_NAME.split(passage.term)]
                phrases |= {tuple(words(name)): FIRM + LIKELY for name in names}
            for phrase, certainty in phrases.items():
                if terms := tuple(self.vocabularies[language].learn(list(phrase))):
                    rows = self.definitions.setdefault(terms, {})
                    rows[row] = max(certainty, rows.get(row, 0))
            previous = section

    def _size(self) -> int:
        return (
            sum(matrix.nbytes for _, matrix in self.vectors.values())
            + sum(postings.nbytes for postings in (self.terms, self.pairs, self.headings))
            + sum(sys.getsizeof(passage.text) + _BYTES_PER_PASSAGE for passage in self.passages)
            + _BYTES_PER_DOCUMENT * len(self.documents)
            + _BYTES_PER_WORD * sum(len(vocabulary.words) for vocabulary in self.vocabularies.values())
            + _BYTES_PER_DEFINITION * len(self.definitions)
        )


def _postings(terms: Integers, sizes: list[int]) -> tuple[Postings, Scores]:
    """With the length of each row."""
    rows = np.repeat(np.arange(len(sizes), dtype=np.int32), sizes)[terms != _BREAK]
    return Postings(terms[terms != _BREAK], rows), np.bincount(rows, minlength=len(sizes)).astype(np.float64)


def _pair_postings(terms: Integers, sizes: list[int]) -> Postings:
    rows = np.repeat(np.arange(len(sizes), dtype=np.int32), sizes)
    adjacent = (terms[:-1] != _BREAK) & (terms[1:] != _BREAK)
    return Postings(terms[:-1][adjacent].astype(np.int64) << 32 | terms[1:][adjacent], rows[1:][adjacent])
