"""How fast a large concept graph is explored, and how building grows with the material. All data is synthetic."""

import random
import statistics
import time
from typing import TYPE_CHECKING

import numpy as np

from bench.database import throw_away_database
from domain.concepts import Relation
from domain.vocabulary import Language

if TYPE_CHECKING:
    from courses.models import Course

NODES, EDGES, DIMENSIONS, CLUSTER = 12_000, 19_400, 384, 60
_TERMS_A_CHAPTER = 20


def term(number: int) -> str:
    return (
        "".join("bcfgkmnptv"[int(digit)] + "aiou"[place % 4] for place, digit in enumerate(f"{number:05}")) + " index"
    )


def course_of(chapters: int) -> "Course":
    """Each passage defines a new term by two earlier ones, so that the graph grows with the text."""
    from courses.models import Site
    from courses.roster import add_course
    from knowledge.ingest import ingest_sections
    from knowledge.sections import Block, Section

    course, draw = add_course(Site.default(), f"C{chapters}", "Synthetic"), random.Random(0)
    for chapter in range(chapters):
        sections = []
        for number in range(chapter * _TERMS_A_CHAPTER, (chapter + 1) * _TERMS_A_CHAPTER):
            first, second, third = (term(draw.randint(0, number)) for _ in range(3))
            text = (
                f"A {term(number)} is a measure that combines the {first} with the {second}. Analysts watch it "
                f"closely when prices move, and compare it with the {third} before they decide what to do next."
            )
            sections.append(Section((Block(text),), (term(number),)))
        ingest_sections(course, sections, None, key=f"{chapter:05}", name=f"{chapter}.md", title=f"Chapter {chapter}")
    return course


def time_building() -> None:
    from knowledge.graph import build_graph

    build_graph(course_of(1), None)  # loads the word lists
    seconds = []
    for chapters in (50, 500):
        course = course_of(chapters)
        started = time.process_time()
        summary = build_graph(course, None)
        built = time.process_time()
        build_graph(course, None)
        seconds.append(built - started)
        print(f"{summary}: {seconds[-1]:.2f} CPU-seconds; unchanged, {time.process_time() - built:.3f}")
    print(f"Ten times the material takes {seconds[1] / seconds[0]:.1f} times as long.")


def time_exploring() -> None:
    """Vectors and most edges fall in clusters, so that a question's 40 nearest nodes have paths between them."""
    from courses.access import student_clearance
    from knowledge.graph import explore
    from knowledge.graph.phrases import key_of
    from knowledge.models import Concept, Edge, Mention, Passage

    course, draw, noise = course_of(200), random.Random(0), np.random.default_rng(0)
    passages = list(Passage.objects.filter(document__course=course).values_list("pk", flat=True))
    vectors = noise.normal(size=(NODES // CLUSTER, DIMENSIONS)).repeat(CLUSTER, axis=0)
    vectors = (vectors + 0.7 * noise.normal(size=vectors.shape)).astype("<f4")
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    concepts = Concept.objects.bulk_create(
        Concept(
            course=course,
            key=key_of(term(row), Language.ENGLISH),
            name=term(row),
            language="en",
            embedder_name="synthetic",
            vector=vector.tobytes(),
        )
        for row, vector in enumerate(vectors)
    )
    Mention.objects.bulk_create(
        Mention(concept=row, passage_id=pk) for row in concepts for pk in draw.sample(passages, 8)
    )
    pairs: set[tuple[int, int]] = set()
    while len(pairs) < EDGES:
        source = draw.randrange(NODES - 1)
        pairs.add((source, min(NODES - 1, source + draw.randint(1, draw.choice([20, 20, 20, NODES])))))
    Edge.objects.bulk_create(
        Edge(
            course=course,
            source=concepts[source],
            relation=draw.choice(list(Relation)),
            target=concepts[target],
            passage_id=draw.choice(passages),
        )
        for source, target in pairs
    )
    milliseconds, paths = [], []
    for row in draw.sample(range(NODES - 1), 201):
        question = f"How does the {term(row)} bear on the {term(row + 1)}?"
        started = time.perf_counter()
        found = explore(student_clearance(course), question, Language.ENGLISH, vectors[row], "synthetic")
        paths.append(len(found.paths) if found.passages else 0)  # both are worked out only now
        milliseconds.append(1000 * (time.perf_counter() - started))
    median, p95 = np.percentile(milliseconds[1:], [50, 95])
    print(f"Exploring {NODES} nodes and {EDGES} edges: median {median:.1f} ms, p95 {p95:.1f} ms,", end=" ")
    print(f"{statistics.mean(paths):.1f} paths a question; the first call loads the graph in {milliseconds[0]:.0f} ms.")


if __name__ == "__main__":
    with throw_away_database():
        time_exploring()
        time_building()
