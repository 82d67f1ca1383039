"""Which few tools are near enough to a question to be offered. Free of Django, so that a benchmark can run it."""

from collections.abc import Sequence

from inference.embedding import Embedder, Vectors
from toolbox.outside.schemas import Schema

MOST_OFFERED = 3
NEAR_ENOUGH = 0.3


def vectors_for(title: str, description: str, schema: Schema, embedder: Embedder) -> Vectors:
    return embedder.embed([f"{title}. {description}"])


def nearest(question: Vectors, tools: Sequence[Vectors], embedder_name: str) -> list[int]:
    """Places in `tools`, nearest first."""
    scores = [float((vectors @ question).max()) for vectors in tools]
    ranked = sorted(range(len(tools)), key=lambda place: -scores[place])
    return [place for place in ranked[:MOST_OFFERED] if scores[place] >= NEAR_ENOUGH]
