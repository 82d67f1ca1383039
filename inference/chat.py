"""What agents know about a chat model."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Protocol, TypeVar

from pydantic import BaseModel

Schema = TypeVar("Schema", bound=BaseModel)


@dataclass(frozen=True)
class Exchange:
    """An earlier question with its answer. Kept as a pair, so that roles always alternate."""

    question: str
    answer: str


@dataclass(frozen=True)
class Prompt:
    rules: str  # the one system message; never trimmed
    request: str
    history: Sequence[Exchange] = ()
    max_tokens: int = 700
    temperature: float = 0.3
    jpeg: bytes = b""  # a picture that goes with the request


@dataclass
class Usage:
    """A tally that each model call adds to, also when it fails halfway."""

    calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    cut_short: bool = False  # the last answer hit its token limit, so it may end in mid-sentence
    model: str = field(default="", compare=False)  # the one that gave the last answer, where there was a choice
    by_model: dict[str, tuple[int, int]] = field(default_factory=dict, compare=False)  # input and output tokens

    def count(self, model: str, input_tokens: int, output_tokens: int) -> None:
        self.input_tokens += input_tokens
        self.output_tokens += output_tokens
        read, written = self.by_model.get(model, (0, 0))
        # A new dictionary, since an abandoned call may still be counting while its run is summed up.
        self.by_model = self.by_model | {model: (read + input_tokens, written + output_tokens)}


class ChatModel(Protocol):
    """Every method raises only `inference.errors.ModelError`."""

    @property
    def name(self) -> str: ...

    @property
    def prompt_budget(self) -> int:
        """How many tokens a whole prompt should hold at most."""

    def stream(self, prompt: Prompt, usage: Usage) -> Iterator[str]:
        """The answer in pieces, without reasoning or tool markup. Never empty."""

    def parse(self, prompt: Prompt, schema: type[Schema], usage: Usage) -> Schema: ...


def estimate_tokens(text: str) -> int:
    """A cautious count that needs no tokenizer."""
    return len(text.encode()) * 2 // 7 + 1
