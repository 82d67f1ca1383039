"""Placing a graph with no cycles in columns, so that every arrow points right and passes between the boxes."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from graphlib import TopologicalSorter
from itertools import count, pairwise
from statistics import fmean

WIDTH, HEIGHT = 156, 42  # of a box
_ACROSS, _BETWEEN, _LANE, _MARGIN = 52, 12, 4, 4
_SWEEPS = 4

Arrow = tuple[int, int]  # from the earlier to the later; ids are positive


@dataclass(frozen=True)
class Layout:
    corners: dict[int, tuple[int, int]]
    paths: dict[Arrow, str]  # as SVG takes them
    width: int
    height: int


def lay_out(arrows: Iterable[Arrow]) -> Layout:
    """Groups that no arrow joins go one under another, the largest first."""
    corners: dict[int, tuple[int, int]] = {}
    paths: dict[Arrow, str] = {}
    top = _MARGIN
    for group in _groups(sorted(arrows)):
        columns, routes = _columns(group)
        _untangle(columns, routes.values())
        heights = [sum(map(_room, column)) for column in columns]
        middles = {}
        for number, column in enumerate(columns):
            x, y = _MARGIN + number * (WIDTH + _ACROSS), top + (max(heights) - heights[number]) // 2
            for node in column:
                middles[node] = x, y + (HEIGHT if node > 0 else _LANE) // 2
                if node > 0:
                    corners[node] = x, y
                y += _room(node)
        paths |= {arrow: _path([middles[node] for node in route]) for arrow, route in routes.items()}
        top += max(heights) + _BETWEEN
    return Layout(corners, paths, max((x for x, _ in corners.values()), default=0) + WIDTH + _MARGIN, top)


def _groups(arrows: list[Arrow]) -> list[list[Arrow]]:
    groups: list[set[int]] = []
    for arrow in arrows:
        joined = set(arrow).union(*(group for group in groups if not group.isdisjoint(arrow)))
        groups = [joined, *(group for group in groups if group.isdisjoint(arrow))]
    return [[arrow for arrow in arrows if arrow[0] in group] for group in sorted(groups, key=len, reverse=True)]


def _columns(arrows: list[Arrow]) -> tuple[list[list[int]], dict[Arrow, list[int]]]:
    """An arrow gets a lane, which has a negative id, in each column that it crosses."""
    before, after = defaultdict(list), defaultdict(list)
    for earlier, later in arrows:
        before[later].append(earlier)
        after[earlier].append(later)
    depth: dict[int, int] = {}
    for node in TopologicalSorter(before).static_order():
        depth[node] = max((depth[earlier] + 1 for earlier in before[node]), default=0)
    for node in [node for node in depth if not before[node]]:  # a starting point stands next to its first use
        depth[node] = min(depth[later] for later in after[node]) - 1
    lanes, routes = count(-1, -1), {}
    for earlier, later in arrows:
        crossed = {next(lanes): column for column in range(depth[earlier] + 1, depth[later])}
        depth |= crossed
        routes[earlier, later] = [earlier, *crossed, later]
    return [[node for node in depth if depth[node] == column] for column in range(max(depth.values()) + 1)], routes


def _untangle(columns: list[list[int]], routes: Iterable[list[int]]) -> None:
    """Sort each column by where its neighbours in the last one are, forwards and backwards."""
    neighbours = defaultdict(list)
    for left, right in (pair for route in routes for pair in pairwise(route)):
        neighbours[left].append(right)
        neighbours[right].append(left)
    for fixed, free in [*pairwise(columns), *pairwise(columns[::-1])] * _SWEEPS:
        places = {node: (row + 0.5) / len(fixed) for row, node in enumerate(fixed)}
        wanted = {
            node: fmean([places[other] for other in neighbours[node] if other in places] or [(row + 0.5) / len(free)])
            for row, node in enumerate(free)
        }
        free.sort(key=wanted.__getitem__)


def _room(node: int) -> int:
    return (HEIGHT if node > 0 else _LANE) + _BETWEEN


def _path(points: list[tuple[int, int]]) -> str:
    bend = _ACROSS // 2
    curves = (
        f"H{x0 + WIDTH}C{x1 - bend} {y0} {x1 - bend} {y1} {x1 - 8} {y1}" for (x0, y0), (x1, y1) in pairwise(points)
    )
    return f"M{points[0][0] + WIDTH} {points[0][1]}{''.join(curves)}h7"
