"""How the time to index grows with the material: reading, embedding, concepts and conflicts together.

python -m bench.indexing FOLDER    # of course files; every tenth one makes the small course
"""

import argparse
import time
from pathlib import Path

from bench.database import throw_away_database
from inference.models import embedder


def cost_of(code: str, files: list[Path]) -> tuple[int, float]:
    """The characters indexed, and the CPU-seconds that it took."""
    from courses.models import Site
    from courses.roster import add_course
    from knowledge.ingest import ingest_file
    from knowledge.models import Passage
    from orchestrator.jobs.running import study_now

    course, started = add_course(Site.default(), code), time.process_time()
    for file in files:
        ingest_file(course, file, embedder())
    study_now(course)
    seconds = time.process_time() - started
    return sum(map(len, Passage.objects.filter(document__course=course).values_list("text", flat=True))), seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    files = sorted(parser.parse_args().folder.iterdir())
    with throw_away_database():
        cost_of("warm-up", files[:1])
        (little, quick), (much, slow) = cost_of("tenth", files[5::10]), cost_of("whole", files)
    print(f"{little:,} characters: {quick:.1f} CPU-seconds; {much:,} characters: {slow:.1f}")
    print(f"{much / little:.1f} times the material takes {slow / quick:.1f} times as long")


if __name__ == "__main__":
    main()
