"""What a run leaves behind: one step for each try of each node."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from pydantic_core import to_json

from inference.chat import Usage


class NodeTimeout(Exception):
    pass


@dataclass
class Step:
    node: str
    number: int  # its place in the trace
    started_ms: float
    try_number: int = 1
    inputs: dict[str, int] = field(default_factory=dict)  # each value's name, and the step that gave it
    output: object = None
    duration_ms: float = 0
    usage: Usage = field(default_factory=Usage)
    decision: str = ""  # for staff to read, so never a student's words
    error: Exception | None = None

    def stop_if_abandoned(self) -> None:
        """A thread cannot be killed, so a slow node calls this to stop once the run has gone on without it."""
        if self.error:
            raise NodeTimeout(self.node)


@dataclass
class Trace:
    steps: list[Step] = field(default_factory=list)

    @property
    def usage(self) -> Usage:
        return Usage(
            calls=sum(step.usage.calls for step in self.steps),
            input_tokens=sum(step.usage.input_tokens for step in self.steps),
            output_tokens=sum(step.usage.output_tokens for step in self.steps),
        )

    def metadata(self) -> list[dict[str, Any]]:
        """Each step without anything personal."""
        return [
            {
                "node": step.node,
                "try": step.try_number,
                "started_ms": round(step.started_ms, 1),
                "duration_ms": round(step.duration_ms, 1),
                "input_tokens": step.usage.input_tokens,
                "output_tokens": step.usage.output_tokens,
                "decision": step.decision,
                "error": type(step.error).__name__ if step.error else "",
            }
            for step in self.steps
        ]

    def contents(self) -> str:
        """Each step's inputs, output and error as JSON. An input points at the step that gave it."""
        steps = [{"inputs": s.inputs, "output": s.output, "error": str(s.error or "")} for s in self.steps]
        return to_json(steps, fallback=_describe).decode()


def _describe(value: object) -> str:
    return f"{value.size} numbers" if isinstance(value, np.ndarray) else repr(value)
