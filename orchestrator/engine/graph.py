"""Declaring a flow.

A node is a plain function. Each parameter names a value of the run: an input or tool of the flow, or what an earlier
node `gives`. A parameter with a default may be missing. Two names are the engine's own: `step`, the running node's
`Step`, and `error`, the exception that led to an error branch. Names and types are checked when the flow is declared.
"""

import inspect
from collections.abc import Callable, Collection, Mapping
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from types import UnionType
from typing import Any, get_args

from orchestrator.engine.trace import Step


class InvalidFlow(Exception):
    pass


@dataclass(frozen=True)
class BaseNode:
    run: Callable[..., Any]
    _: KW_ONLY
    timeout: float | None = None  # seconds for each try
    retries: int = 0
    retry_on: tuple[type[Exception], ...] = (Exception,)
    on_error: str | None = None

    @cached_property
    def signature(self) -> inspect.Signature:
        return inspect.signature(self.run, eval_str=True)

    def targets(self) -> Collection[str | None]:
        raise NotImplementedError


@dataclass(frozen=True, kw_only=True)
class Node(BaseNode):
    """Does one thing. Without `then`, it ends its branch."""

    gives: str | None = None
    then: str | None = None

    def targets(self) -> Collection[str | None]:
        return [self.then]


@dataclass(frozen=True, kw_only=True)
class Switch(BaseNode):
    """Its function returns the label of the case to follow."""

    cases: Mapping[Any, str | None]

    def targets(self) -> Collection[str | None]:
        return self.cases.values()


@dataclass(frozen=True, kw_only=True)
class Parallel(BaseNode):
    """Runs the branches that its function returns side by side, then goes on when all have ended."""

    branches: tuple[str, ...]
    then: str | None = None

    def targets(self) -> Collection[str | None]:
        return [*self.branches, self.then]


@dataclass(frozen=True, kw_only=True)
class Flow:
    name: str
    nodes: Mapping[str, BaseNode]  # the run starts at the first
    inputs: Mapping[str, type] = field(default_factory=dict)  # data, stored with the run
    tools: Mapping[str, type] = field(default_factory=dict)  # live objects, not stored
    on_error: str | None = None  # for a failure that no node's own error branch takes

    def __post_init__(self) -> None:
        self._check_edges()
        self._check_types()

    @property
    def start(self) -> str:
        return next(iter(self.nodes))

    def _check_edges(self) -> None:
        reached: set[str] = set()
        frontier = [self.start, self.on_error]
        while frontier:
            name = frontier.pop()
            if name is None or name in reached:
                continue
            if name not in self.nodes:
                raise InvalidFlow(f"{self.name}: an edge leads to {name!r}, which is not a node")
            reached.add(name)
            frontier += [*self.nodes[name].targets(), self.nodes[name].on_error]
        if unreached := self.nodes.keys() - reached:
            raise InvalidFlow(f"{self.name}: no edge leads to {', '.join(sorted(unreached))}")

    def _check_types(self) -> None:
        types: dict[str, Any] = {"step": Step, "error": Exception, **self.inputs, **self.tools}
        for name, node in self.nodes.items():
            if isinstance(node, Node) and node.gives:
                given = node.signature.return_annotation
                if types.setdefault(node.gives, given) != given:
                    raise InvalidFlow(f"{self.name}: {name} gives {node.gives!r} as {given}, not {types[node.gives]}")
        for name, node in self.nodes.items():
            for value, parameter in node.signature.parameters.items():
                if value not in types:
                    raise InvalidFlow(f"{self.name}: {name} needs {value!r}, which nothing gives")
                wanted = parameter.annotation
                if types[value] not in (wanted, *(get_args(wanted) if isinstance(wanted, UnionType) else ())):
                    raise InvalidFlow(f"{self.name}: {name} needs {value!r} as {wanted}, but it is {types[value]}")
