from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import reduce

from pydantic import SecretStr

from domain.bloom import Bloom
from domain.citations import Citation
from domain.preferences import Preferences
from domain.scaffolding import HelpLevel, Scaffold
from domain.vocabulary import Language, Level
from inference.chat import Exchange


@dataclass(frozen=True)
class Dispute:
    """A claim of a passage, and what a lesser source says instead."""

    claim: str
    other: Citation
    other_claim: str


@dataclass(frozen=True)
class Source:
    """A passage that an agent may draw on."""

    heading: str
    citation: Citation
    disputes: tuple[Dispute, ...] = ()
    overruled: tuple[str, ...] = ()  # its claims that a better source contradicts

    @property
    def text(self) -> str:
        return reduce(lambda text, claim: text.replace(claim, "[…]"), self.overruled, self.citation.excerpt)


def material_of(sources: list[Source]) -> str:
    return "\n\n".join(f"{source.heading}\n{source.text}".strip() for source in sources)


@dataclass(frozen=True, kw_only=True)
class Lesson:
    course: str
    language: Language
    level: Level
    question: str
    words: int  # how long the answer should be
    sources: list[Source] = field(default_factory=list)  # best first
    attachments: list[SecretStr] = field(default_factory=list)  # the student's files: each one's name, then its text
    paths: list[str] = field(default_factory=list)  # how the concepts hang together, best first
    bloom: Bloom | None = None
    scaffold: Scaffold | None = None
    help_level: HelpLevel | None = None  # on graded work
    prerequisites: list[str] = field(default_factory=list)  # to review first
    preferences: Preferences = field(default_factory=Preferences)
    objectives: str = ""  # the course's
    instructions: Mapping[str, str] = field(default_factory=dict)  # the teacher's, by agent
    memory: str = ""  # of earlier conversations
    learner_data: list[SecretStr] = field(default_factory=list)  # from outside servers, with the student's consent
    records: str = ""  # how the student is doing, as code has just shown them
    computed: SecretStr | None = None  # what the tools made of the question, as code has just shown it
    history: list[Exchange] = field(default_factory=list)
    earlier_topic: str = ""  # set when the question cannot be understood alone
    reaction: str = ""  # what the student said about the last answer to this same question
    last_answer_failed: bool = False
    care: str = ""  # the empathetic agent's guidance, when it is this agent's partner
    partnered: bool = False  # another agent's answer comes before this one

    def instructions_for(self, agent: str) -> list[str]:
        """As a partner the empathetic agent makes no call, so its instructions go with its care."""
        readers = [agent, "empathetic"] if self.care else [agent]
        return [text for name in readers if (text := self.instructions.get(name))]

    @property
    def about_the_student(self) -> str:
        return "\n".join(filter(None, [self.memory, *(note.get_secret_value() for note in self.learner_data)]))

    @property
    def attached_texts(self) -> list[str]:
        return [attachment.get_secret_value() for attachment in self.attachments]

    @property
    def withholds(self) -> bool:
        """Whether the answer is left to the student, so that an agent's usual form must give way."""
        return self.help_level in (HelpLevel.HINTS, HelpLevel.STEPS) or self.scaffold is Scaffold.SOCRATIC
