"""A chat model that hangs up within a paragraph, once nobody waits for its answer."""

from collections.abc import Iterator

from inference.chat import ChatModel, Prompt, Schema, Usage
from orchestrator.engine import Step


class Stoppable:
    def __init__(self, model: ChatModel, step: Step) -> None:
        self.name, self.prompt_budget = model.name, model.prompt_budget
        self._model, self._step = model, step

    def stream(self, prompt: Prompt, usage: Usage) -> Iterator[str]:
        for piece in self._model.stream(prompt, usage):
            self._step.stop_if_abandoned()
            yield piece

    def parse(self, prompt: Prompt, schema: type[Schema], usage: Usage) -> Schema:
        return self._model.parse(prompt, schema, usage)
