"""Comparing texts of one sentence or several."""

import re
from itertools import islice

from domain.claims.clauses import with_subjects
from domain.claims.comparing import compare, shared_topic
from domain.claims.statement import Statement, read

_SENTENCE_END = re.compile(r"(?<=[.?!]) (?=[A-ZÁÉÍÓÚÑ¿¡])|\n")
_MOST_CLAIMS = 60  # of each text


def contradiction(first: str, second: str) -> float:
    """From 0 to 1, for the claims that clash most. A claim that the other text also makes is not contradicted."""
    ours, theirs = _statements(first), _statements(second)
    pairs = [(one, other, compare(one, other)) for one in ours for other in theirs]
    echoes = [(one, other) for one, other, comparison in pairs if comparison.clash is None and _echoes(one, other)]
    echoed = {statement for pair in echoes for statement in pair}
    return max((found.contradiction for one, other, found in pairs if echoed.isdisjoint((one, other))), default=0)


def _statements(text: str) -> list[Statement]:
    sentences = (sentence for sentence in _SENTENCE_END.split(text) if not sentence.endswith("?"))
    return [read(claim) for _, claim in islice(with_subjects(sentences), _MOST_CLAIMS)]


def _echoes(one: Statement, other: Statement) -> bool:
    has_same_values = {*one.values} <= {*other.values} or {*other.values} <= {*one.values}
    is_alike = bool(one.values) == bool(other.values) and one.affirms == other.affirms
    return is_alike and has_same_values and one.labels == other.labels and shared_topic(one, other) > 0.8
