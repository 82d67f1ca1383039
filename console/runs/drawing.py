"""A run's route, ready to draw: stages of boxes, with parallel branches inside their fork's box."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from console.runs import decisions
from console.runs.names import NAMES, STAGE_OF
from inference.errors import ModelUnavailable
from orchestrator.engine import NodeTimeout, Parallel
from orchestrator.engine.route import Visit, retrace
from orchestrator.tutor.flow import TUTOR


def duration(milliseconds: float) -> str:
    if milliseconds >= 1000:
        return f"{number_format(round(milliseconds / 1000, 1))} s"
    return f"{milliseconds:.0f} ms" if milliseconds >= 1 else "<1 ms"


class Box:
    def __init__(self, visit: Visit) -> None:
        step, node = visit.step, TUTOR.nodes.get(visit.step["node"])
        self.number, self.step, self.after_error = visit.number, step, visit.after_error
        self.name = _name(step["node"])
        self.began, self.took = duration(step["started_ms"]), duration(step["duration_ms"])
        self.tokens = step["input_tokens"] + step["output_tokens"]
        self.branches = [[Box(each) for each in branch] for branch in visit.branches]
        self.not_taken = [(decisions.in_words(label), _name(target)) for label, target in visit.not_taken]
        self.if_it_fails = _name((node and node.on_error) or "")
        if isinstance(node, Parallel):
            self.decision = ", ".join(str(branch[0].name) for branch in self.branches)
        else:
            self.decision = decisions.in_words(step["decision"])

    @property
    def problem(self) -> str:
        known = {
            "": "",
            NodeTimeout.__name__: _("Took too long"),
            ModelUnavailable.__name__: _("No chat model was available"),
        }
        return known.get(self.step["error"], _("Failed"))


@dataclass(frozen=True)
class Stage:
    name: StrOrPromise
    boxes: list[Box]

    @property
    def every_box(self) -> list[Box]:
        return list(_flattened(self.boxes))

    @property
    def milliseconds(self) -> int:
        steps = [box.step for box in self.every_box]
        ended = max(step["started_ms"] + step["duration_ms"] for step in steps)
        return round(float(ended - steps[0]["started_ms"]))

    @property
    def took(self) -> str:
        return duration(self.milliseconds)

    @property
    def problems(self) -> int:
        return sum(bool(box.problem) for box in self.every_box)


def stages_of(steps: Sequence[dict[str, Any]]) -> list[Stage]:
    boxes = [Box(visit) for visit in retrace(TUTOR, steps)]
    stages = groupby(boxes, lambda box: STAGE_OF.get(box.step["node"]) or _("Other steps"))
    return [Stage(name, list(its_boxes)) for name, its_boxes in stages]


def _name(node: str) -> StrOrPromise:
    return NAMES.get(node, node)


def _flattened(boxes: list[Box]) -> Iterator[Box]:
    for box in boxes:
        yield box
        for branch in box.branches:
            yield from _flattened(branch)
