"""What an evaluation is asked to do, and how it tells of its progress."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Protocol, TypeVar

from orchestrator.evaluation.question_file import QuestionFile

Item = TypeVar("Item")


class Origin(StrEnum):
    GENERATED = "generated"
    OWN = "own"
    OFF_TOPIC = "off-topic"


@dataclass(frozen=True, kw_only=True)
class Request:
    """A model's name is what ELA_CHAT_MODEL takes, `none` included. An empty one stands for the model in use."""

    own: QuestionFile | None = None
    origins: frozenset[Origin] = frozenset(Origin)
    sample: int | None = None  # the most questions from each origin; None for the default
    seed: int = 0
    examiner: str = ""
    rewrite: bool = False  # replace the stored questions of the sampled passages

    embedders: tuple[str, ...] = ()  # retrieval: to compare with the one in use
    models: tuple[str, ...] = ("",)  # answers
    judge: str | None = None  # answers; None leaves the scoring to code


class Progress(Protocol):
    def __call__(self, stage: str, done: int, total: int) -> None:
        """Called between questions. It may raise to end the run."""


def tracked(items: Sequence[Item], stage: str, progress: Progress) -> Iterator[Item]:
    for done, item in enumerate(items):
        progress(stage, done, len(items))
        yield item
    if items:
        progress(stage, len(items), len(items))
