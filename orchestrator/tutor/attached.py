"""What a turn knows of the student's files.

Their text is a `SecretStr` wherever a node hands it on, which keeps it out of the run's stored trace.
"""

from dataclasses import dataclass, field
from uuid import UUID

from pydantic import SecretStr


@dataclass(frozen=True)
class AttachedFile:
    id: UUID
    name: SecretStr
    words: SecretStr
    is_image: bool
    read_by: str
    has_gaps: bool
    is_new: bool  # it came with this message
    is_screened: bool  # by a turn that was answered
    is_graded: bool  # help was limited when it was last used
    last_used_in: UUID | None
    is_excerpt: bool = False

    @property
    def text(self) -> str:
        return self.words.get_secret_value()


@dataclass(frozen=True)
class Attached:
    """The conversation's files and, once the question is framed, only those parts of them that it is about."""

    files: list[AttachedFile] = field(default_factory=list)

    @property
    def is_new(self) -> bool:
        return any(file.is_new for file in self.files)

    @property
    def readable(self) -> list[AttachedFile]:
        return [file for file in self.files if file.text]

    @property
    def text(self) -> str:
        return "\n\n".join(file.text for file in self.readable)
