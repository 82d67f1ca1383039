"""Which concepts the map shows, and how each is drawn."""

from dataclasses import dataclass
from textwrap import wrap

from console.material.layout import HEIGHT, WIDTH, lay_out
from knowledge.graph.order import earlier_and_later
from knowledge.models import Concept, Edge

MOST_DRAWN = 60
_LETTERS_A_LINE, _LINE = 22, 14


@dataclass(frozen=True)
class Box:
    concept: Concept
    x: int
    y: int
    lines: list[tuple[str, int]]  # each with its height in the box
    is_near: bool  # to the chosen concept


@dataclass(frozen=True)
class Drawing:
    boxes: list[Box]
    arrows: list[tuple[str, bool]]  # each path, and whether it touches the chosen concept
    unlinked: list[Concept]
    width: int
    height: int
    box_width: int = WIDTH
    box_height: int = HEIGHT


def draw(concepts: list[Concept], edges: list[Edge], chosen: Concept | None) -> Drawing:
    """The most central of the main topics, and whatever comes right before or after the chosen concept."""
    shown = {concept.pk: concept for concept in concepts if not concept.hidden}
    ordered = filter(None, (earlier_and_later(edge.source_id, edge.relation, edge.target_id) for edge in edges))
    arrows = [arrow for arrow in ordered if shown.keys() >= set(arrow)]
    touching = {arrow for arrow in arrows if chosen and chosen.pk in arrow}
    near = {end for arrow in touching for end in arrow}
    main = sorted((concept for concept in shown.values() if concept.core), key=lambda concept: -concept.centrality)
    drawn = near | {concept.pk for concept in main[:MOST_DRAWN]}
    layout = lay_out(arrow for arrow in arrows if drawn.issuperset(arrow))
    return Drawing(
        [Box(shown[pk], x, y, _lines(shown[pk].name), pk in near) for pk, (x, y) in layout.corners.items()],
        sorted(((path, arrow in touching) for arrow, path in layout.paths.items()), key=lambda arrow: arrow[1]),
        [concept for pk, concept in shown.items() if pk in drawn and pk not in layout.corners],
        layout.width,
        layout.height,
    )


def _lines(name: str) -> list[tuple[str, int]]:
    lines = wrap(name, _LETTERS_A_LINE, max_lines=2, placeholder="…")
    first = (HEIGHT - _LINE * (len(lines) - 1)) // 2
    return [(line, first + number * _LINE) for number, line in enumerate(lines)]
