"""The scripted chat model. It writes with sentences from the passages in its prompt, and knows nothing else."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from agents.ethical import risks_in
from inference.chat import ChatModel, Prompt, Schema, Usage, estimate_tokens
from inference.errors import ModelUnavailable
from inference.models import _chosen_chat
from inference.status import ChatStatus
from knowledge.sentences import sentences

NAME = "scripted (simulated class)"
SENTENCES = 3

_MATERIAL = re.compile(r"^<material>\n(.*)\n</material>", re.DOTALL | re.MULTILINE)
_STEP = re.compile(r"\d+\. ")
_ENCOURAGEMENT = "That sounds tiring, and many people find this part hard. Try one short example today, and then rest."
_NOTHING_LEFT = "Try it on a business that you know. Write down its figures, and tell me where you get stuck."
_NO_WORK = "Show me your working line by line, and we will look for the first step that goes astray."


@dataclass(frozen=True)
class ScriptedModel:
    agent: str
    name: str = NAME
    prompt_budget: int = 4000

    def stream(self, prompt: Prompt, usage: Usage) -> Iterator[str]:
        text = self._write(prompt)
        _count(prompt, text, usage)
        yield text

    def parse(self, prompt: Prompt, schema: type[Schema], usage: Usage) -> Schema:
        """It reviews held replies. Whatever else asks for a structured answer falls back on code."""
        if self.agent != "ethical":
            raise ModelUnavailable("The scripted model only writes and reviews replies.")
        verdict = {"quality": "harmful", "rewrite": None} if risks_in(prompt.request) else {"quality": "good"}
        _count(prompt, str(verdict), usage)
        return schema.model_validate({"draft": verdict})

    def _write(self, prompt: Prompt) -> str:
        if not (material := _MATERIAL.search(prompt.rules)):
            return _ENCOURAGEMENT if self.agent == "empathetic" else _NO_WORK
        steps, prose = _unsaid(material[1], " ".join(exchange.answer for exchange in prompt.history))
        if not (steps or prose):
            return _NOTHING_LEFT
        asked = _words(prompt.request.splitlines()[0])
        prose.sort(key=lambda sentence: -len(asked & _words(sentence)))
        if self.agent == "technical":
            figures = [sentence for sentence in prose if "$" in sentence]
            worked = ["\n".join(steps[:4]), " ".join(figures[:2] or prose[-2:])]
            return "\n\n".join(filter(None, worked))
        idea, *points = prose[:SENTENCES] or steps
        return "\n\n".join([idea, "\n".join(f"- {point}" for point in points)]).strip()


class _ScriptedChat:
    def model(self, agent: str) -> ChatModel:
        return ScriptedModel(agent)

    def status(self) -> ChatStatus:
        return ChatStatus("ready", NAME)

    def start(self) -> None:
        pass

    def stop(self) -> None:
        pass


@contextmanager
def scripted_model() -> Iterator[None]:
    """Within the block, and in the flows that it runs, no other chat model is reached."""
    token = _chosen_chat.set(_ScriptedChat())
    try:
        yield
    finally:
        _chosen_chat.reset(token)


def _unsaid(material: str, said: str) -> tuple[list[str], list[str]]:
    """The passages' numbered steps and their sentences, without those that earlier answers have used."""
    lines = [line for line in material.splitlines() if line.endswith((".", "?")) and not line.startswith("-")]
    steps = [line for line in lines if _STEP.match(line)]
    prose = [sentence for line in lines if line not in steps for sentence in sentences(line)]
    # A citation's marker stands before the full stop.
    return [step for step in steps if step[:-1] not in said], [each for each in prose if each[:-1] not in said]


def _words(text: str) -> set[str]:
    return set(re.findall(r"[a-z]{4,}", text.lower()))


def _count(prompt: Prompt, answer: str, usage: Usage) -> None:
    usage.calls += 1
    usage.count(NAME, estimate_tokens(prompt.rules + prompt.request), estimate_tokens(answer))
