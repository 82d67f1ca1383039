"""The part of an index that one reader may see. Every statistic is taken over that part alone."""

from collections.abc import Set

import numpy as np

from inference.embedding import Vectors
from knowledge.search.bm25 import Mask, Scores
from knowledge.search.index import CourseIndex, pair


class View:
    def __init__(self, index: CourseIndex, revisions: Set[str]) -> None:
        self.index = index
        self.documents: Mask = np.array([document.revision in revisions for document in index.documents], dtype=bool)
        self.rows: Mask = self.documents[index.document_of]
        self.size = int(np.count_nonzero(self.rows))
        self.languages = sorted(language for language, rows in index.rows_in.items() if (rows & self.rows).any())
        self._theme: tuple[Vectors, Vectors] | None = None

    def knows(self, term: int) -> bool:
        rows = self.index.terms.rows_with(term)
        return bool(self.rows[rows[:1]].any() or self.rows[rows].any())  # the first of thousands nearly always tells

    def knows_pair(self, first: int, second: int) -> bool:
        return bool(self.rows[self.index.pairs.rows_with(pair(first, second))].any())

    def cosines(self, vector: Vectors, embedder_name: str) -> tuple[Scores, Scores] | None:
        """Of each passage with the vector, and how much of that they owe to the theme of the whole course.

        None if another model embedded some of the visible passages.
        """
        rows, matrix = self.index.vectors.get((embedder_name, len(vector)), (None, None))
        if rows is None or matrix is None or np.count_nonzero(self.rows[rows]) < self.size:
            return None
        # `@` would wake a pool of BLAS threads.
        if self._theme is None:
            total = np.einsum("i,ij->j", self.rows[rows].astype(np.float32), matrix)
            direction = total / max(float(np.linalg.norm(total)), 1e-6)
            self._theme = direction, np.einsum("ij,j->i", matrix, direction)
        direction, along_theme = self._theme
        cosines, owed = np.zeros((2, len(self.rows)))
        cosines[rows] = np.einsum("ij,j->i", matrix, vector.astype(np.float32))
        owed[rows] = along_theme * float(direction @ vector)
        return cosines, owed
