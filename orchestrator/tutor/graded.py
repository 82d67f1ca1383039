"""Nodes for a message that asks for help with an open assignment or quiz."""

from dataclasses import dataclass

from domain.scaffolding import HelpLevel


@dataclass(frozen=True)
class Graded:
    title: str
    help_level: HelpLevel
    work_id: int

    @property
    def is_limited(self) -> bool:
        return self.help_level != HelpLevel.FULL
