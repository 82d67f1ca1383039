from dataclasses import dataclass

from agents.wording import Wording
from domain.vocabulary import Language

_WORDING = Wording("coach")


@dataclass(frozen=True)
class Voice:
    """The coach's phrases in one language."""

    language: Language

    def __call__(self, key: str, /, **facts: object) -> str:
        return _WORDING.phrase(key, self.language, **facts)
