"""Which few tools are near enough to a question to be offered. Free of Django, so that a benchmark can run it."""

import re
from collections.abc import Sequence

import numpy as np

from inference.embedding import Embedder, Vectors, unit
from knowledge.sentences import sentences
from toolbox.outside.needs import needs_for
from toolbox.outside.schemas import Schema, arguments_of

MOST_OFFERED = 3

_NEAR_ENOUGH = 0.35
_ORDINARINESS = (0.4, 0.8)  # from surely a look-up to surely a question that course material answers
_RISE = 0.3  # with the logarithm of the number of tools

_MOST_TEXTS = 24
_CLAUSE_END = re.compile(r"[,:;().]| (?:and|or|y|o) ")
_WORD_BREAK = re.compile(r"(?<=[a-z])(?=[A-Z])|[_-]")


def title_from(name: str) -> str:
    return _WORD_BREAK.sub(" ", name).capitalize()


def vectors_for(title: str, description: str, schema: Schema, embedder: Embedder) -> Vectors:
    """One row: half the whole with its arguments, and half its parts, which keep the items that the whole blurs."""
    summary = sentences(description.strip().split("\n\n")[0])
    clauses = [clause.strip() for sentence in summary for clause in _CLAUSE_END.split(sentence) if clause.strip()]
    parts = [f"{title}. {description}", title, *summary, *clauses][:_MOST_TEXTS]
    rows = embedder.embed([" ".join([parts[0], *_argument_notes(schema)]), *parts])
    vectors = unit(rows[:1] + unit(rows[1:].mean(axis=0)))
    needs_for(embedder, vectors.shape[1])  # now, so that no student waits for the examples to be embedded
    return vectors


def nearest(question: Vectors, tools: Sequence[Vectors], embedder: Embedder) -> list[int]:
    """Places in `tools`, nearest first. Raises `ModelError` if the embedder does."""
    if not tools:
        return []
    needs = needs_for(embedder, len(question))
    nearness = needs.nearness(question, np.concatenate(tools))
    ranked = np.argsort(-nearness, kind="stable")[:MOST_OFFERED]
    near = [int(place) for place in ranked if nearness[place] >= _NEAR_ENOUGH]
    return near if nearness.max() >= _threshold(needs.ordinariness(question), len(tools)) else []


def _threshold(ordinariness: float, tools: int) -> float:
    """For the nearest tool. Among many, one is near any course question by chance, so such a question asks for more."""
    return _NEAR_ENOUGH + float(np.interp(ordinariness, _ORDINARINESS, (0, _RISE * np.log(tools))))


def _argument_notes(schema: Schema) -> list[str]:
    return [argument.get("description") or title_from(name) for name, argument in arguments_of(schema).items()]
