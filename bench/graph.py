"""How much of each textbook's glossary its concept graph holds, with no chat model.

The figure from the chapters alone measures extraction. A second shows the graph once the glossary is indexed too.
A term is held if it is a concept's name or alias, apart from case, accents, articles, plurals and words in brackets.
"""

import argparse
import csv
import json
import random
import re
import tempfile
import time
from pathlib import Path

from bench.database import throw_away_database
from domain.concepts import Relation
from domain.vocabulary import Language

_SAMPLE = 50


def measure(
    title: str, files: list[Path], glossary: list[dict[str, str]], language: Language, seed: int | None
) -> None:
    from courses.models import Site
    from courses.roster import add_course
    from knowledge.graph import build_graph
    from knowledge.graph.phrases import key_of
    from knowledge.ingest import ingest_file
    from knowledge.models import Passage

    course = add_course(Site.default(), f"{language}{len(files)}", title)
    for path in files:
        ingest_file(course, path, None)
    started = time.process_time()
    print(f"{title}: {build_graph(course, None)}, in {time.process_time() - started:.1f} CPU-seconds")

    concepts = list(course.concepts.order_by("key"))
    edges = list(course.edges.select_related("source", "target").order_by("source__key", "target__key"))
    by_key = {key_of(name, language): concept for concept in concepts for name in [concept.name, *concept.aliases]}
    linked = {end for edge in edges for end in (edge.source, edge.target)}
    names = [re.sub(r" ?\([^()]*\)", "", entry["term"]) for entry in glossary]
    terms = {key_of(name, language): name for name in names}
    held = [by_key[key] for key in terms if key in by_key]
    passages = Passage.objects.filter(document__course=course)
    everything = " ".join(f" {key_of(' '.join([*passage.headings, passage.text]), language)} " for passage in passages)
    in_text = [key for key in terms if f" {key} " in everything]
    print(f"  held: {len(held)} of {len(terms)} terms ({len(held) / len(terms):.0%}); the text has {len(in_text)}")
    print(f"  linked: {sum(concept in linked for concept in held)} of those held")
    print("  edges:", ", ".join(f"{sum(edge.relation == kind for edge in edges)} {kind}" for kind in Relation))
    print("  missing:", "; ".join(name for key, name in terms.items() if key not in by_key))
    if seed is not None:
        draw = random.Random(seed)
        print("  concepts:", "; ".join(concept.name for concept in draw.sample(concepts, min(_SAMPLE, len(concepts)))))
        prerequisites = [edge for edge in edges if edge.relation == Relation.PREREQUISITE_OF]
        for edge in draw.sample(prerequisites, min(_SAMPLE, len(prerequisites))):
            print(f"  {edge}: {edge.evidence}")


def measure_book(book: Path, language: Language, seed: int | None) -> None:
    chapters = sorted((book / "docs").iterdir())
    glossary = [json.loads(line) for line in (book / "glossary.jsonl").read_text(encoding="utf-8").splitlines()]
    measure(f"{book.name}, chapters alone", chapters, glossary, language, seed)
    with tempfile.TemporaryDirectory() as folder:
        sheet = Path(folder) / "glossary.csv"
        with sheet.open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, ["term", "definition"], extrasaction="ignore")
            writer.writeheader()
            writer.writerows(glossary)
        measure(f"{book.name}, with its glossary indexed", [*chapters, sheet], glossary, language, None)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument(
        "--sample", type=int, metavar="SEED", help="also print 50 concepts and 50 prerequisites to read"
    )
    options = parser.parse_args()
    with throw_away_database():
        for language in Language:
            measure_book(options.data / f"textbook-{language}", language, options.sample)


if __name__ == "__main__":
    main()
