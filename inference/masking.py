"""Whatever goes to a chat model or a remote embedder passes through the mask of the person whom it is for."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Protocol

from inference.chat import Prompt


class Mask(Protocol):
    def prompt(self, prompt: Prompt) -> Prompt: ...
    def text(self, text: str) -> str: ...


_mask: ContextVar[Mask | None] = ContextVar("mask", default=None)


@contextmanager
def masking(mask: Mask | None) -> Iterator[None]:
    """Within the block, and in the flows that it runs. Work on the material alone has no mask."""
    token = _mask.set(mask)
    try:
        yield
    finally:
        _mask.reset(token)


def masked_prompt(prompt: Prompt) -> Prompt:
    return mask.prompt(prompt) if (mask := _mask.get()) else prompt


def masked_text(text: str) -> str:
    return mask.text(text) if (mask := _mask.get()) else text
