"""Ranking, coverage and speed of search, in a throw-away database.

python -m bench.retrieval DATA    # the folder that holds xquad/, textbook-en/ and textbook-es/
"""

import argparse
import json
import os
import statistics
import tempfile
import time
import tomllib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import django
import numpy as np

from agents.translator import detect_language
from domain.text import fold
from domain.vocabulary import Language
from inference.embedding import Embedder, Vectors
from inference.models import embedder

if TYPE_CHECKING:
    from knowledge.search import Findings, Hit

ROOT = Path(__file__).parent.parent
WHAT_IS = {Language.ENGLISH: "What is {}?", Language.SPANISH: "¿Qué es {}?"}
CHATTY = {
    Language.ENGLISH: "hi, could you please explain {}, thanks",
    Language.SPANISH: "hola, ¿me puedes explicar {}? gracias",
}


@dataclass(frozen=True)
class Case:
    question: str
    is_right: Callable[["Hit"], bool] | None = None  # None: the material does not answer it


Task = tuple[str, Sequence[Path], list[Case]]  # a name, the course's files, and what is asked


def xquad_tasks(data: Path) -> Iterator[Task]:
    for asked, written in [(Language.ENGLISH,) * 2, (Language.SPANISH,) * 2, (Language.SPANISH, Language.ENGLISH)]:
        files = sorted((data / "xquad/docs" / written).iterdir())
        paragraphs = {file.name: [_letters(text) for text in file.read_text().split("\n\n")[1:]] for file in files}
        rows = _rows(data / f"xquad/questions.{asked}.jsonl")
        for size, chosen in [("", files), (", half", files[::2]), (", one article", files[1:2])]:
            name, names = f"XQuAD {asked} on {written}{size}", {file.name for file in chosen}
            inside = [
                Case(row["question"], _from_paragraph(paragraphs[row["doc"]][row["paragraph"]]))
                for row in rows
                if row["doc"] in names
            ]
            yield name, chosen, inside
            if outside := [Case(row["question"]) for row in rows if row["doc"] not in names]:
                yield f"{name}: the other articles", chosen, outside


def textbook_tasks(data: Path, language: Language) -> Iterator[Task]:
    book = data / f"textbook-{language}"
    files = sorted((book / "docs").iterdir())
    rows = _rows(book / "questions.jsonl")
    yield book.name, files, [Case(row["question"], _from_files(row["sections"])) for row in rows]
    glossary = [(row["term"], _from_files([row["section"]])) for row in _rows(book / "glossary.jsonl")]
    wordings: dict[str, Callable[[str], str]] = {
        "What is X?": WHAT_IS[language].format,
        "X alone": str,
        "chatty": CHATTY[language].format,
        "typo, no accents": lambda term: fold(WHAT_IS[language].format(_mistyped(term))),
    }
    for name, word in wordings.items():
        yield f"{book.name}: {name}", files, [Case(word(term), right) for term, right in glossary]
    for asked in Language:
        others = _rows(data / f"xquad/questions.{asked}.jsonl")
        yield f"{book.name}: XQuAD {asked}", files, [Case(row["question"]) for row in others]
    half = files[: len(files) // 2]
    text = _letters(" ".join(file.read_text() for file in half))
    later = [term for term, _ in glossary if _letters(term.partition("(")[0]) not in text]
    yield f"{book.name}, half: terms not in it", half, [Case(WHAT_IS[language].format(x)) for x in later]


def demo_tasks() -> Iterator[Task]:
    for code, languages in tomllib.loads((ROOT / "tests/knowledge/demo_questions.toml").read_text()).items():
        files = sorted((ROOT / "ela/demo_courses" / code).iterdir())
        for language, asked in languages.items():
            pairs = [(text, name) for name, texts in asked["covered"].items() for text in texts]
            yield f"{code} {language}", files, [Case(q, _from_files([name])) for q, name in pairs]
            for kind in ("off_topic", "near_topic"):
                yield f"{code} {language}: {kind}", files, [Case(text) for text in asked[kind]]


def all_tasks(data: Path) -> Iterator[Task]:
    for language in Language:
        yield from textbook_tasks(data, language)
    yield from xquad_tasks(data)
    yield from demo_tasks()


def measure(data: Path, model: Embedder, *, words_alone: bool) -> None:
    from courses.access import student_clearance
    from courses.models import Site
    from courses.roster import add_course
    from knowledge.ingest import ingest_file
    from knowledge.search import Query, search

    print(f"{'':48} {'asked':>5} {'hit@1':>6} {'hit@5':>6} {'MRR@5':>6} {'covered':>8} {'CPU ms':>7}")
    for name, files, cases in all_tasks(data):
        course = add_course(Site.default(), str(hash(tuple(files))))
        if not course.documents.exists():
            for file in files:
                ingest_file(course, file, None if words_alone else model)
        course_language = Language(course.documents.values_list("language", flat=True)[0])
        found, seconds = [], []
        vectors = [None] * len(cases) if words_alone else list(model.embed([case.question for case in cases]))
        for case, vector in zip(cases, vectors, strict=True):
            # As `ela search` does: the language is detected, and the course's own stands in when that is unsure.
            language = detect_language(case.question, course_language).language
            query = Query(case.question, language, vector, model.name)
            started = time.thread_time()
            found.append(search(student_clearance(course), query))
            seconds.append(time.thread_time() - started)
        covered = statistics.mean(findings.covered for findings in found)
        milliseconds = statistics.median(seconds) * 1000
        print(f"{name:48} {len(cases):5} {_ranking(cases, found):20} {covered:8.1%} {milliseconds:7.2f}")


class RememberingEmbedder:
    """The tasks share most of their texts."""

    def __init__(self, model: Embedder) -> None:
        self.name = model.name
        self._model = model
        self._vectors: dict[str, Vectors] = {}

    def embed(self, texts: Sequence[str]) -> Vectors:
        new = [text for text in texts if text not in self._vectors]
        self._vectors.update(zip(new, self._model.embed(new), strict=True))
        return np.array([self._vectors[text] for text in texts])


def _ranking(cases: list[Case], found: list["Findings"]) -> str:
    """Ranks count the five hits as they come back, repeats of a file included."""
    reciprocals = [
        max((1 / rank for rank, hit in enumerate(findings.hits, start=1) if case.is_right(hit)), default=0)
        for case, findings in zip(cases, found, strict=True)
        if case.is_right
    ]
    if not reciprocals:
        return ""
    ranks = np.array(reciprocals)
    return f"{np.mean(ranks == 1):6.3f} {np.mean(ranks > 0):6.3f} {ranks.mean():6.3f}"


def _from_files(names: list[str]) -> Callable[["Hit"], bool]:
    return lambda hit: hit.source in names


def _from_paragraph(paragraph: str) -> Callable[["Hit"], bool]:
    return lambda hit: any(_letters(part) in paragraph for part in hit.text.split("\n\n"))


@cache
def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, fold(text)))


def _mistyped(term: str) -> str:
    """Swap two letters in the middle of the longest word."""
    word = max(term.split(), key=len)
    middle = len(word) // 2
    return term.replace(word, word[: middle - 1] + word[middle] + word[middle - 1] + word[middle + 1 :])


def _rows(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in path.read_text().splitlines()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--words-alone", action="store_true", help="search as when the embedder is unavailable")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(ELA_DATA_DIR=folder, DATABASE_URL="", DJANGO_SETTINGS_MODULE="ela.settings")
        django.setup()
        from ela.management.base import prepare_database

        prepare_database()
        measure(options.data, RememberingEmbedder(embedder()), words_alone=options.words_alone)


if __name__ == "__main__":
    main()
