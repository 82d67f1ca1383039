"""BM25 whose statistics are taken at query time, so that material a reader may not see has no say in them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.integer]
Scores = NDArray[np.floating]
Mask = NDArray[np.bool_]

_K1 = 1.2
_B = 0.75


@dataclass(frozen=True)
class Matches:
    """Parallel arrays: term number `terms[i]` of the query occurs `counts[i]` times in row `rows[i]`."""

    terms: Integers
    rows: Integers
    counts: Integers

    def grouped(self, group_of_row: Integers) -> "Matches":
        """The same matches counted by group, such as by document instead of by passage."""
        groups = int(group_of_row[-1]) + 1
        totals = np.bincount(self.terms * groups + group_of_row[self.rows], weights=self.counts)
        cells = np.flatnonzero(totals)
        return Matches(cells // groups, cells % groups, totals[cells].astype(np.int64))

    def bm25(self, lengths: Scores, visible: Mask) -> Scores:
        rarity = idf(np.bincount(self.terms), int(visible.sum()))
        damping = _K1 * (1 - _B + _B * lengths[self.rows] / max(1.0, float(lengths[visible].mean())))
        weights = rarity[self.terms] * self.counts / (self.counts + damping)
        return np.bincount(self.rows, weights=weights, minlength=len(lengths)).astype(np.float64)


class Postings:
    """In which rows each term occurs, and how often. Terms are numbers."""

    def __init__(self, terms: Integers, rows: Integers) -> None:
        """`terms[i]` occurs once in `rows[i]`, and `rows` ascends."""
        order = np.argsort(terms, kind="stable")
        terms, rows = terms[order], rows[order]
        firsts = np.flatnonzero(np.diff(terms, prepend=-1) | np.diff(rows, prepend=-1))
        self._terms = terms[firsts].astype(np.int64)
        self._rows = rows[firsts].astype(np.int32)
        self._counts = np.diff(firsts, append=len(terms)).astype(np.int32)

    def rows_with(self, term: int) -> Integers:
        start, end = self._terms.searchsorted((term, term + 1))
        return self._rows[start:end]

    def matches(self, terms: Sequence[Sequence[int]], visible: Mask) -> Matches:
        """Where the terms occur. Each is given as its forms, no two of which occur in the same row."""
        forms = np.array([form for term in terms for form in term], dtype=np.int64)
        owners = np.array([number for number, term in enumerate(terms) for _ in term], dtype=np.int64)
        starts = np.searchsorted(self._terms, forms, "left")
        sizes = np.searchsorted(self._terms, forms, "right") - starts
        places = np.repeat(starts - sizes.cumsum() + sizes, sizes) + np.arange(sizes.sum())
        seen = visible[self._rows[places]]
        return Matches(np.repeat(owners, sizes)[seen], self._rows[places[seen]], self._counts[places[seen]])


def idf(rows_with_term: Integers, rows: int) -> Scores:
    return np.log1p((rows - rows_with_term + 0.5) / (rows_with_term + 0.5))
