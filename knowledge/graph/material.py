"""A course's passages as the graph's extraction reads them, and what it makes of them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, TypeVar

from domain.concepts import Proposal, Relation
from domain.vocabulary import Language
from knowledge.graph.phrases import Sentence, sentences_of

Item = TypeVar("Item")


@dataclass(eq=False)
class Text:
    """A passage. Lists of them are in course order."""

    id: int
    document: int
    language: Language
    text: str
    headings: tuple[str, ...] = ()
    term: str = ""
    on_subject: bool = True  # a syllabus or an announcement is not
    closed: bool = False  # to some students
    proposal: Proposal = field(default_factory=Proposal)
    stressed: Sequence[str] = ()  # its phrases in bold or italics
    titles: list[Sentence] = field(default_factory=list)  # its headings, shared with the others under them

    @cached_property
    def sentences(self) -> list[Sentence]:
        return sentences_of(self.text, self.language)


class Statement(NamedTuple):
    text: Text
    sentence: Sentence


@dataclass(eq=False)
class Node:
    key: str
    name: str
    language: Language
    aliases: list[str] = field(default_factory=list)
    by_model: bool = False
    definitions: list[Statement] = field(default_factory=list)  # the surest first
    descriptions: list[Statement] = field(default_factory=list)
    headed: list[Text] = field(default_factory=list)  # the first passage under each heading that names it
    mentions: dict[Text, bool] = field(default_factory=dict)  # and whether it is defined there
    centrality: float = 0

    @property
    def introduction(self) -> Text:
        defining, describing = ([text for text, _ in found] for found in (self.definitions, self.descriptions))
        return next(iter(defining or self.headed or describing or self.mentions))

    @property
    def taught(self) -> bool:
        """The material explains it, rather than only using it."""
        return bool(self.definitions or self.headed)

    @property
    def is_phrase(self) -> bool:
        """A lone word turns up anywhere, in any of its senses, so its use shows less."""
        return " " in self.name

    @property
    def is_proper(self) -> bool:
        """Such as an institution or a law."""
        return self.name.split()[0].istitle() and self.name.split()[-1].istitle()

    @property
    def is_topic(self) -> bool:
        """Enough of one to have or be a prerequisite. A lone word in a heading is often just a word."""
        if self.is_phrase:
            return not self.is_proper and (bool(self.definitions) or (bool(self.headed) and len(self.mentions) > 3))
        return bool(self.definitions) and (bool(self.headed) or len(self.mentions) > 1)


@dataclass(frozen=True)
class Link:
    source: str  # keys
    relation: Relation
    target: str
    text: Text
    evidence: str
    by_model: bool = False


def link(source: Node, relation: Relation, target: Node, evidence: Statement) -> Link:
    return Link(source.key, relation, target.key, evidence.text, evidence.sentence.text)


def paced(items: Iterable[Item], checkpoint: Callable[[], None], every: int = 1000) -> Iterator[Item]:
    for number, item in enumerate(items):
        if number % every == 0:
            checkpoint()
        yield item
