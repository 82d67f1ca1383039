"""What the flow's branches hand to delivery."""

from dataclasses import dataclass, field

from courses.models import InboxItem
from domain.citations import Citation
from orchestrator.models import Outcome


@dataclass(frozen=True)
class Flag:
    kind: InboxItem.Kind
    note: str


@dataclass(frozen=True)
class Answer:
    paragraphs: list[str]
    outcome: Outcome
    citations: list[Citation] = field(default_factory=list)
    model: str = ""
    prompt_version: str = ""
    flag: Flag | None = None
    path_id: int | None = None

    @property
    def text(self) -> str:
        return "\n\n".join(self.paragraphs)
