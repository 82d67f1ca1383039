"""What bench/retrieval.py asks, of which material, and which hits are right."""

import json
import tomllib
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import cycle, product
from pathlib import Path
from typing import TYPE_CHECKING, Any

from domain.text import fold
from domain.vocabulary import Language

if TYPE_CHECKING:
    from knowledge.search import Hit

ROOT = Path(__file__).parent.parent
WHAT_IS = {Language.ENGLISH: "What is {}?", Language.SPANISH: "¿Qué es {}?"}
CHATTY = {
    Language.ENGLISH: "hi, could you please explain {}, thanks",
    Language.SPANISH: "hola, ¿me puedes explicar {}? gracias",
}
FOLLOW_UPS = {
    Language.ENGLISH: ["and why?", "how is it used?", "give me an example", "why does that matter?", "i dont get it"],
    Language.SPANISH: ["¿y por qué?", "¿cómo se calcula eso?", "dame un ejemplo", "¿para qué sirve?", "no entiendo"],
}
SECOND_MESSAGES = {
    Language.ENGLISH: {
        "difference": "What is the difference between {} and {}?",
        "second": "what about the second one?",
        "what about": "what about {}?",
        "this": "explain this",
    },
    Language.SPANISH: {
        "difference": "¿Qué diferencia hay entre {} y {}?",
        "second": "¿y el segundo?",
        "what about": "¿y qué hay de {}?",
        "this": "explícame esto",
    },
}


@dataclass(frozen=True)
class Case:
    question: str
    is_right: Callable[["Hit"], bool] | None = None  # None: the material does not answer it
    earlier: tuple[str, ...] = ()
    page: str = ""  # the title of the open page


Task = tuple[str, Sequence[Path], list[Case]]  # a name, the course's files, and what is asked


def xquad_tasks(data: Path) -> Iterator[Task]:
    for asked, written in product(Language, repeat=2):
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
    by_number = {file.read_text().split(maxsplit=2)[1]: file.name for file in files}
    written = tomllib.loads((ROOT / "bench/data/textbook_questions.toml").read_text())[book.name]
    foreign = [
        Case(question, _from_files([by_number[number] for number in numbers.split()]))
        for numbers, questions in written.items()
        for question in questions
    ]
    yield f"{book.name}: in the other language", files, foreign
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


def conversation_tasks(data: Path, language: Language) -> Iterator[Task]:
    """Each glossary term is asked about, and a second message stays with it or leaves it."""
    book = data / f"textbook-{language}"
    files = sorted((book / "docs").iterdir())
    titles = {file.name: file.read_text().partition("\n")[0].lstrip("# ") for file in files}
    glossary = [(row["term"], row["section"]) for row in _rows(book / "glossary.jsonl")]
    elsewhere = glossary[len(glossary) // 2 :] + glossary[: len(glossary) // 2]
    outside = cycle(row["question"] for row in _rows(data / f"xquad/questions.{language}.jsonl")[::3])
    say, what_is = SECOND_MESSAGES[language], WHAT_IS[language].format
    cases: dict[str, list[Case]] = defaultdict(list)
    for (term, section), (other, other_section), follow_up in zip(glossary, elsewhere, cycle(FOLLOW_UPS[language])):
        right, first = _from_files([section]), (what_is(other),)
        cases["follow-up"].append(Case(follow_up, right, (what_is(term),)))
        cases["the second one"].append(Case(say["second"], right, (say["difference"].format(other, term),)))
        cases["what about X?"].append(Case(say["what about"].format(term), right, first))
        cases["another topic"].append(Case(what_is(term), right, first, titles[other_section]))
        cases["off topic"].append(Case(next(outside), None, first))
    cases["explain this"] = [Case(say["this"], _from_files([name]), page=title) for name, title in titles.items()]
    for name, asked in cases.items():
        yield f"{book.name}: {name}", files, asked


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
