"""Whether the two passages that the tutor quotes first hold the answer, by each textbook's own glossary and keys.

python -m bench.passages DATA    # the folder that holds textbook-en/ and textbook-es/
"""

import argparse
import json
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from statistics import mean

from bench.database import throw_away_database
from bench.retrieval import RememberingEmbedder, searcher_over
from domain.vocabulary import Language
from inference.models import embedder
from knowledge.terms import terms_of

QUOTED = 2
WHAT_IS = {Language.ENGLISH: "What is {}?", Language.SPANISH: "¿Qué es {}?"}
COMPARE = {
    Language.ENGLISH: "What is the difference between {} and {}?",
    Language.SPANISH: "¿Diferencia entre {} y {}?",
}


def cases(book: Path, language: Language) -> Iterator[tuple[str, str, list[str]]]:
    """A task's name, a question, and what a whole answer says."""
    glossary, questions = (
        [json.loads(line) for line in (book / f"{name}.jsonl").read_text().splitlines()]
        for name in ("glossary", "questions")
    )
    for entry in glossary:
        entry["term"] = entry["term"].partition(" (")[0]
        yield "definitions", WHAT_IS[language].format(entry["term"]), [entry["definition"]]
    for one, other in pairwise(glossary):
        if one["section"] == other["section"]:
            question = COMPARE[language].format(one["term"], other["term"])
            yield "comparisons", question, [one["definition"], other["definition"]]
    for row in questions:
        if len((row["answer"] or "").split()) >= 5:
            yield "keyed questions", row["question"], [row["answer"]]


def recall(answers: list[str], question: str, texts: list[str], language: Language) -> float:
    """The share of the answers' terms, apart from the question's own, that the texts hold."""
    wanted = [terms_of(answer, language) - terms_of(question, language) for answer in answers]
    return mean(len(each & terms_of(" ".join(texts), language)) / max(1, len(each)) for each in wanted)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    print(f"{'share of the answer quoted':32} {'asked':>5} {'first hits':>11} {'chosen':>7}")
    with throw_away_database():
        for language in Language:
            book = data / f"textbook-{language}"
            scores: dict[str, list[list[float]]] = {}
            searcher = searcher_over(sorted((book / "docs").iterdir()), RememberingEmbedder(embedder()))
            for task, question, answers in cases(book, language):
                findings = searcher.find(question)
                quoted = ([hit.text for hit in hits[:QUOTED]] for hits in (findings.hits, findings.sources))
                scores.setdefault(task, []).append([recall(answers, question, texts, language) for texts in quoted])
            for task, pairs in scores.items():
                first, chosen = map(mean, zip(*pairs, strict=True))
                print(f"{f'{book.name}: {task}':32} {len(pairs):5} {first:11.0%} {chosen:7.0%}")


if __name__ == "__main__":
    main()
