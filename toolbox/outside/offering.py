"""Which few tools are near enough to a question to be offered. Free of Django, so that a benchmark can run it."""

import re
from collections.abc import Sequence

import numpy as np

from inference.embedding import Embedder, Vectors
from knowledge.sentences import sentences
from toolbox.outside.needs import Needs, needs_for, unit
from toolbox.outside.schemas import Schema, arguments_of

MOST_OFFERED = 3

# The more a question reads like one that course material answers, the nearer its best tool must be.
_ORDINARINESS = (0.3, 0.7)
_NEAR_ENOUGH = (0.6, 1.4)

_MOST_TEXTS = 24
_CLAUSE_END = re.compile(r"[,:;().]| (?:and|or|y|o) ")
_WORD_BREAK = re.compile(r"(?<=[a-z])(?=[A-Z])|[_-]")


def title_from(name: str) -> str:
    return _WORD_BREAK.sub(" ", name).capitalize()


def vectors_for(title: str, description: str, schema: Schema, embedder: Embedder) -> Vectors:
    """One row: the mean of the whole and its parts, which keeps the items of a list that the whole alone blurs."""
    summary = sentences(description.strip().split("\n\n")[0]) or _argument_notes(schema)
    clauses = [clause.strip() for sentence in summary for clause in _CLAUSE_END.split(sentence) if clause.strip()]
    texts = [f"{title}. {description}", title, *summary, *clauses][:_MOST_TEXTS]
    vectors = unit(embedder.embed(texts).mean(axis=0, keepdims=True))
    needs_for(embedder, vectors.shape[1])  # now, so that no student waits for the examples to be embedded
    return vectors


def nearest(question: Vectors, tools: Sequence[Vectors], embedder: Embedder) -> list[int]:
    """Places in `tools`, nearest first. Raises `ModelError` if the embedder does."""
    if not tools:
        return []
    needs = needs_for(embedder, len(question))
    nearness = needs.nearness(question, np.concatenate(tools))
    if nearness.max() < _threshold(question, needs):
        return []
    ranked = np.argsort(-nearness, kind="stable")[:MOST_OFFERED]
    return [int(place) for place in ranked if nearness[place] >= min(_NEAR_ENOUGH)]


def _threshold(question: Vectors, needs: Needs) -> float:
    return float(np.interp(needs.ordinariness(question), _ORDINARINESS, _NEAR_ENOUGH))


def _argument_notes(schema: Schema) -> list[str]:
    """They stand in for a missing description. Beside one they add mostly noise, such as "Search terms"."""
    return [argument.get("description") or title_from(name) for name, argument in arguments_of(schema).items()]
