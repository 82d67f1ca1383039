"""PathRAG (Chen et al., 2025): the most reliable paths between the nodes nearest to a question."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache

NEAREST = 40
DECAY = 0.8
THRESHOLD = 0.05
BEST = 15

Successors = Callable[[int], Sequence[int]]


@dataclass(frozen=True)
class Path:
    nodes: tuple[int, ...]
    reliability: float


def spread(start: int, successors: Successors) -> tuple[dict[int, float], dict[int, int]]:
    """The resource S that reaches each node from `start`, and the node through which it is best reached.

    It flows outwards a step at a time, and a node's S is fixed at the step that first reaches it, so cycles end.
    """
    resource, collected, parents = {start: 1.0}, {start: 1.0}, dict[int, int]()
    frontier = [start]
    while frontier:
        arriving: dict[int, float] = {}
        for node in frontier:
            targets = successors(node)
            if not targets or resource[node] / len(targets) < THRESHOLD:
                continue
            for target in targets:
                if target not in resource:
                    arriving[target] = arriving.get(target, 0) + DECAY * resource[node] / len(targets)
                    if target not in parents or collected[node] > collected[parents[target]]:
                        parents[target] = node
        resource |= arriving
        collected |= {node: collected[parents[node]] + amount for node, amount in arriving.items()}
        frontier = list(arriving)
    return resource, parents


def best_paths(nearest: Sequence[int], successors: Successors) -> list[Path]:
    """One path for each connected pair of these nodes, the most reliable first. Ties go to the nearer nodes."""
    successors = cache(successors)
    rank = {node: place for place, node in enumerate(nearest[:NEAREST])}
    paths = []
    for start in rank:
        resource, parents = spread(start, successors)
        for end in rank.keys() & parents.keys():
            nodes = [end]
            while nodes[-1] != start:
                nodes.append(parents[nodes[-1]])
            paths.append(Path(tuple(nodes[::-1]), sum(resource[node] for node in nodes) / (len(nodes) - 1)))
    paths.sort(key=lambda path: (-round(path.reliability, 9), rank[path.nodes[0]] + rank[path.nodes[-1]], path.nodes))
    by_pair: dict[frozenset[int], Path] = {}
    for path in paths:
        by_pair.setdefault(frozenset((path.nodes[0], path.nodes[-1])), path)
    return list(by_pair.values())[:BEST]
