"""The questions of one run: the teacher's own and the off-topic ones. `generating` makes the rest."""

import hashlib
import tomllib
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

from orchestrator.evaluation.material import CourseMaterial, Target
from orchestrator.evaluation.report import SetKind, Trial
from orchestrator.evaluation.request import Origin, Request

Item = TypeVar("Item")

_OFF_TOPIC = Path(__file__).with_name("off_topic.toml")
_LINES_TO_NAME = 5


@dataclass(frozen=True)
class Case:
    question: str
    targets: tuple[Target, ...] = ()
    reference: str = ""
    document_id: int | None = None  # of the passage that it was written on
    is_weak: bool = False

    @property
    def expected(self) -> list[str]:
        return [target.name for target in self.targets]

    def labels(self, passage_ids: Iterable[int]) -> list[str | None]:
        """For each passage, the expected source that it belongs to."""
        return [next((target.name for target in self.targets if pk in target.passage_ids), None) for pk in passage_ids]

    def trial(self) -> Trial:
        return Trial(question=self.question, expected=self.expected, reference=self.reference, is_weak=self.is_weak)


@dataclass(frozen=True)
class CaseSet:
    kind: SetKind
    origin: str
    cases: list[Case]


@dataclass(frozen=True)
class Cases:
    sets: list[CaseSet] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def shuffled(items: Iterable[Item], seed: int, text_of: Callable[[Item], str]) -> list[Item]:
    """Each item's place depends on its own text alone, so a sample hardly changes when the material grows."""
    return sorted(items, key=lambda item: hashlib.sha256(f"{seed}:{text_of(item)}".encode()).digest())


def own_cases(request: Request, material: CourseMaterial) -> Cases:
    file = request.own
    if file is None or Origin.OWN not in request.origins:
        return Cases()
    cases = []
    unusable: dict[str, list[int]] = {}  # a complaint about a source, and the lines that name it
    for question in file.questions:
        targets = {}
        for name, target in (named for cell in question.sources for named in material.sources_in(cell).items()):
            if target and target.passage_ids:
                targets[target.name] = target
            else:
                complaint = f"students cannot see {name!r}" if target else f"the course has no source {name!r}"
                unusable.setdefault(complaint, []).append(question.line)
        cases.append(Case(question.text, tuple(targets.values()), question.answer))
    notes = [f"{file.name}: {problem}. It was left out." for problem in file.problems]
    notes += [f"{file.name}, {_lines(lines)}: {fault}. That source was ignored." for fault, lines in unusable.items()]
    sample = _sample(cases, request)
    origin = file.name if len(sample) == len(cases) else f"{file.name}, which has {len(cases)}"
    return Cases([CaseSet(SetKind.OWN, origin, sample)], notes)


def off_topic_cases(request: Request) -> Cases:
    if Origin.OFF_TOPIC not in request.origins:
        return Cases()
    by_language = tomllib.loads(_OFF_TOPIC.read_text(encoding="utf-8"))
    cases = [Case(question) for questions in by_language.values() for question in questions]
    return Cases([CaseSet(SetKind.OFF_TOPIC, "", _sample(cases, request))])


def _sample(cases: list[Case], request: Request) -> list[Case]:
    """In their own order."""
    places = shuffled(range(len(cases)), request.seed, lambda place: cases[place].question)
    return [cases[place] for place in sorted(places[: request.sample])]


def _lines(numbers: list[int]) -> str:
    more = f" and {len(numbers) - _LINES_TO_NAME} more" if len(numbers) > _LINES_TO_NAME else ""
    return f"line{'s' * (len(numbers) > 1)} {', '.join(map(str, numbers[:_LINES_TO_NAME]))}{more}"
