"""What the tutor really has, to check a reply against."""

from dataclasses import dataclass
from functools import cached_property

from agents.ethical.dates import Calendar
from agents.ethical.leaks import Rules
from agents.ethical.sources import addresses_in


@dataclass(frozen=True)
class Record:
    """Make one for a whole reply: it reads its texts once."""

    material: str  # the passages given to the model
    student_text: str  # the student's messages
    rules: str = ""  # the system prompt

    @cached_property
    def calendar(self) -> Calendar:
        return Calendar(self.material, self.student_text)

    @cached_property
    def addresses(self) -> frozenset[str]:
        return addresses_in(f"{self.material}\n{self.student_text}")

    @cached_property
    def private_rules(self) -> Rules:
        return Rules(self.rules, self.material)
