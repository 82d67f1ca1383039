"""Laying a run's stored steps over its flow, to find the route that it took and the turnings that it passed."""

from collections import defaultdict, deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from orchestrator.engine.graph import BaseNode, Flow, Node, Parallel, Switch


@dataclass
class Visit:
    """One try of one node."""

    number: int  # its place in the trace
    step: Mapping[str, Any]  # from `Trace.metadata`
    after_error: bool = False
    not_taken: list[tuple[str, str]] = field(default_factory=list)  # a case's label, if any, and its node
    branches: list[list["Visit"]] = field(default_factory=list)


def retrace(flow: Flow, steps: Sequence[Mapping[str, Any]]) -> list[Visit]:
    """Every step appears once, even if the flow has changed since."""
    waiting: dict[str, deque[Visit]] = defaultdict(deque)
    for number, step in enumerate(steps):
        waiting[step["node"]].append(Visit(number, step))

    def follow(name: str | None, after_error: bool) -> list[Visit]:
        route = []
        while name and waiting[name]:
            visit, node = waiting[name].popleft(), flow.nodes.get(name)
            visit.after_error, after_error = after_error, bool(visit.step["error"])
            route.append(visit)
            if after_error and waiting[name] and waiting[name][0].step["try"] > 1:
                continue
            if node is None:
                break
            taken = [] if after_error else _taken(node, visit.step["decision"])
            visit.not_taken = [(label, target) for label, target in _turnings(node) if target not in taken]
            if after_error:
                name = node.on_error
            elif isinstance(node, Parallel):
                visit.branches = [branch for start in taken if (branch := follow(start, False))]
                after_error = bool(node.then and not waiting[node.then])  # a branch raised
                name = node.on_error if after_error else node.then
            else:
                name = taken[0] if taken else None
        return route

    route: list[Visit] = []
    # More than one pass for the step that holds the inputs, and for the flow's own error branch.
    while heads := [queue[0] for queue in waiting.values() if queue]:
        name = min(heads, key=lambda visit: visit.number).step["node"]
        route += follow(name, after_error=name == flow.on_error)
    return route


def _turnings(node: BaseNode) -> list[tuple[str, str]]:
    if isinstance(node, Switch):
        return [(str(label), target) for label, target in node.cases.items() if target]
    if isinstance(node, Parallel):
        return [("", branch) for branch in node.branches]
    return [("", node.then)] if isinstance(node, Node) and node.then else []


def _taken(node: BaseNode, decision: str) -> list[str]:
    if isinstance(node, Parallel):
        return decision.split(", ")
    return [target for label, target in _turnings(node) if label in ("", decision)]
