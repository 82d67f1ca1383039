"""A course's passages as the graph's extraction reads them, and what it makes of them."""

import re
from dataclasses import dataclass, field
from functools import cached_property

from domain.concepts import Proposal, Relation
from domain.vocabulary import Language
from knowledge.graph.phrases import Sentence, parse, sentences_of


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

    @cached_property
    def sentences(self) -> list[Sentence]:
        return sentences_of(self.text, self.language)

    @cached_property
    def titles(self) -> list[Sentence]:
        return [parse(re.sub(r"^[\d.]+\s", "", heading), self.language) for heading in self.headings]


@dataclass(eq=False)
class Node:
    key: str
    name: str
    language: Language
    aliases: list[str] = field(default_factory=list)
    by_model: bool = False
    definitions: list[tuple[Text, Sentence]] = field(default_factory=list)  # the surest first
    headed: list[Text] = field(default_factory=list)  # the first passage under each heading that names it
    mentions: dict[Text, bool] = field(default_factory=dict)  # and whether it is defined there
    centrality: float = 0

    @property
    def introduction(self) -> Text:
        return next(iter([text for text, _ in self.definitions] or self.headed or self.mentions))

    @property
    def taught(self) -> bool:
        """The material explains it, rather than only using it."""
        return bool(self.definitions or self.headed)


@dataclass(frozen=True)
class Link:
    source: str  # keys
    relation: Relation
    target: str
    text: Text
    evidence: str
    by_model: bool = False
