"""Speed and memory of search on synthetic courses: random vectors, and words as frequent as Zipf's law says.

python -m bench.search_scale [--passages 100000]
"""

import argparse
import gc
import resource
import secrets
import sys
import time
import tracemalloc
from itertools import product
from typing import TYPE_CHECKING

import numpy as np

from bench.database import throw_away_database
from domain.vocabulary import Language
from inference.embedding import Vectors
from inference.local_embedder import RECIPE

if TYPE_CHECKING:
    from courses.models import Course

DIMENSIONS = 384
QUERIES = 200
COMMON = ["the", "of", "and", "a", "to", "in", "is", "that", "for", "it", "as", "with", "are", "on", "by", "be", "or"]
SYLLABLES = ["".join(letters) for letters in product("bcdfglmnprstv", "aeiou")]


class Writer:
    def __init__(self, vocabulary: int = 50_000) -> None:
        self._random = np.random.default_rng(0)
        invented = ("".join(self._random.choice(SYLLABLES, 3 + number % 2)) for number in range(vocabulary))
        self._words = np.array([*COMMON, *invented], dtype=object)
        self._cumulative = np.cumsum(1 / np.arange(2, len(self._words) + 2))

    def words(self, count: int) -> list[str]:
        return list(self._words[self._cumulative.searchsorted(self._random.random(count) * self._cumulative[-1])])

    def passage(self) -> str:
        words = self.words(72)
        return " ".join(f"{' '.join(words[start : start + 18]).capitalize()}." for start in range(0, len(words), 18))

    def vector(self) -> Vectors:
        vector = self._random.standard_normal(DIMENSIONS, dtype=np.float32)
        return np.asarray(vector / np.linalg.norm(vector), dtype="<f4")


def add_synthetic_course(writer: Writer, passages: int, documents: int) -> "Course":
    from courses.access import module_audience
    from courses.models import Site
    from courses.roster import add_course
    from knowledge.models import Document, Passage

    course = add_course(Site.default(), secrets.token_hex(4))
    made = Document.objects.bulk_create(
        Document(
            course=course,
            key=str(number),
            title=" ".join(writer.words(4)),
            audience=module_audience(number, restricted=number % 10 == 9),
            language=Language.ENGLISH,
            embedder_name=RECIPE.folder,
            revision=secrets.token_hex(8),
        )
        for number in range(documents)
    )
    for document in made:
        headings = [[document.title, " ".join(writer.words(3))] for _ in range(passages // documents // 5 + 1)]
        Passage.objects.bulk_create(
            Passage(
                document=document,
                position=position,
                headings=headings[position // 5],
                text=writer.passage(),
                vector=writer.vector().tobytes(),
            )
            for position in range(passages // documents)
        )
    return course


def measure_speed(writer: Writer, passages: int, documents: int) -> None:
    """Every search includes its query for the documents. A tenth of them is hidden from the student."""
    from courses.access import student_clearance
    from knowledge.search import Query, search

    clearance = student_clearance(add_synthetic_course(writer, passages, documents))
    times = []
    peak_before = _peak_megabytes()
    for number in range(QUERIES + 1):
        text = f"What is {' '.join(writer.words(3 + number % 14))}?"
        query = Query(text, Language.ENGLISH, writer.vector(), RECIPE.folder)
        started = time.perf_counter(), time.thread_time()
        search(clearance, query)
        times.append((time.perf_counter() - started[0], time.thread_time() - started[1]))
    (wall_50, cpu_50), (wall_95, cpu_95) = np.percentile(times[1:], [50, 95], axis=0) * 1000
    print(
        f"{passages:,} passages in {documents:,} documents: p50 {wall_50:.1f} ms, p95 {wall_95:.1f} ms "
        f"(CPU {cpu_50:.1f} and {cpu_95:.1f}); the first search loads the index in {times[0][1]:.1f} CPU-s"
    )
    print(f"The process's peak memory went from {peak_before} to {_peak_megabytes()} MB.")


def _peak_megabytes() -> int:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // (1_000_000 if sys.platform == "darwin" else 1000)


def measure_memory(writer: Writer, courses: int, passages: int, room_for: int) -> None:
    """What the cache believes that it holds, against what Python has really allocated."""
    from courses.access import student_clearance
    from knowledge.search.index_cache import IndexCache

    def load(cache: IndexCache, course: "Course") -> int:
        view = cache.view(student_clearance(course), dict(course.documents.values_list("revision", "audience")))
        assert view
        return view.index.nbytes

    made = [add_synthetic_course(writer, passages, passages // 20) for _ in range(courses)]
    size = load(IndexCache(0), made[0])
    cache = IndexCache(max_bytes=size * room_for + size // 2)
    held = []
    tracemalloc.start()
    for course in made:
        load(cache, course)
        gc.collect()
        held.append(tracemalloc.get_traced_memory()[0] / 1e6)
    tracemalloc.stop()
    print(
        f"{courses} courses of {passages:,} passages, each reckoned at {size / 1e6:.1f} MB, with room for {room_for}."
    )
    print("MB held after each:", *(f"{megabytes:.0f}" for megabytes in held))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--passages", type=int, default=100_000)
    passages = parser.parse_args().passages
    with throw_away_database():
        writer = Writer()
        measure_memory(writer, courses=10, passages=500, room_for=3)
        for passages_each in (2000, 20):
            measure_speed(writer, passages, max(1, passages // passages_each))


if __name__ == "__main__":
    main()
