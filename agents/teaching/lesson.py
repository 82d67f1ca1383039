from dataclasses import dataclass, field

from domain.citations import Citation
from domain.vocabulary import Language, Level
from inference.chat import Exchange


@dataclass(frozen=True)
class Source:
    """A passage that an agent may draw on."""

    heading: str
    citation: Citation

    @property
    def text(self) -> str:
        return self.citation.excerpt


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
    records: str = ""  # how the student is doing, as code has just shown them
    history: list[Exchange] = field(default_factory=list)
    earlier_topic: str = ""  # set when the question cannot be understood alone
    reaction: str = ""  # what the student said about the last answer to this same question
    last_answer_failed: bool = False
    care: str = ""  # the empathetic agent's guidance, when it is this agent's partner
    partnered: bool = False  # another agent's answer comes before this one
