"""How one question is to be taught to one student."""

from dataclasses import dataclass

from domain.bloom import Bloom
from domain.scaffolding import Scaffold


@dataclass(frozen=True)
class Approach:
    concept_id: int | None = None
    mastery: float | None = None  # None until there is enough evidence
    is_discouraged: bool = False  # low in confidence or engagement
    scaffold: Scaffold | None = None  # None for what is not a question about the subject
    bloom: Bloom | None = None

    @property
    def needs_support(self) -> bool:
        return self.is_discouraged or self.scaffold is Scaffold.WORKED
