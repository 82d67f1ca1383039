"""BM25 whose statistics are taken at query time, so that material a reader may not see has no say in them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.integer]
Scores = NDArray[np.floating]
Mask = NDArray[np.bool_]


@dataclass(frozen=True)
class Matches:
    """Parallel arrays, by term and then row: the query's term `terms[i]` occurs `counts[i]` times in `rows[i]`."""

    terms: Integers
    rows: Integers
    counts: Integers

    def grouped(self, group_of_row: Integers) -> "Matches":
        """The same matches counted by group of neighbouring rows, such as by document instead of by passage."""
        groups = group_of_row[self.rows]
        firsts = _run_starts(self.terms, groups)
        return Matches(self.terms[firsts], groups[firsts], np.add.reduceat(self.counts, firsts, dtype=np.int64))

    def bm25(self, lengths: Scores, visible: Mask, k1: float = 1.2, b: float = 0.75) -> Scores:
        rarity = idf(np.bincount(self.terms), int(np.count_nonzero(visible)))
        damping = k1 * (1 - b + b * lengths[self.rows] / max(1.0, float(lengths[visible].mean())))
        weights = rarity[self.terms] * self.counts / (self.counts + damping)
        return np.bincount(self.rows, weights=weights, minlength=len(lengths)).astype(np.float64)


class Postings:
    """In which rows each term occurs, and how often. Terms are numbers."""

    def __init__(self, terms: Integers, rows: Integers) -> None:
        """`terms[i]` occurs once in `rows[i]`, and `rows` ascends."""
        order = np.argsort(terms, kind="stable")
        terms, rows = terms[order], rows[order]
        firsts = _run_starts(terms, rows)
        self._rows = rows[firsts].astype(np.int32)
        self._counts = np.diff(firsts, append=len(terms)).astype(np.uint16)
        starts = _run_starts(terms[firsts])
        self._terms = terms[firsts[starts]].astype(np.int64)
        self._starts = np.append(starts, len(firsts)).astype(np.int32)

    @property
    def nbytes(self) -> int:
        return sum(array.nbytes for array in (self._terms, self._starts, self._rows, self._counts))

    def rows_with(self, term: int) -> Integers:
        start, end = self._starts[self._terms.searchsorted((term, term + 1))]
        return self._rows[start:end]

    def matches(self, terms: Sequence[Sequence[int]], visible: Mask) -> Matches:
        """Where the terms occur. Each is given as its forms, no two of which occur in the same document."""
        forms = np.array([form for term in terms for form in term], dtype=np.int64)
        owners = np.array([number for number, term in enumerate(terms) for _ in term], dtype=np.int64)
        starts = self._starts[np.searchsorted(self._terms, forms, "left")]
        sizes = self._starts[np.searchsorted(self._terms, forms, "right")] - starts
        spans = [slice(0, 0), *map(slice, starts, starts + sizes)]
        rows = np.concatenate([self._rows[span] for span in spans], dtype=np.intp)
        counts = np.concatenate([self._counts[span] for span in spans])
        seen = visible[rows]
        return Matches(np.repeat(owners, sizes)[seen], rows[seen], counts[seen])


def idf(rows_with_term: Integers, rows: int) -> Scores:
    return np.log1p((rows - rows_with_term + 0.5) / (rows_with_term + 0.5))


def _run_starts(*columns: Integers) -> Integers:
    """The places where any column differs from the place before."""
    starts = np.zeros(len(columns[0]), dtype=bool)
    starts[:1] = True
    for column in columns:
        starts[1:] |= column[1:] != column[:-1]
    return np.flatnonzero(starts)
