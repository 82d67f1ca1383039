"""How alike in topic two claims are. Their values, negations and opposites are left out, as those are what differs."""

from collections.abc import Sequence

from domain.claims import Statement, shared_topic
from inference.embedding import Embedder


def topic_similarities(pairs: Sequence[tuple[Statement, Statement]], embedder: Embedder | None) -> list[float]:
    """The cosine of their topics as sets of concepts or, if higher, as vectors. Raises `ModelError`."""
    by_words = [shared_topic(*pair) for pair in pairs]
    unsure = [index for index, similarity in enumerate(by_words) if similarity < 1]
    if embedder is None or not unsure:
        return by_words
    texts = list(dict.fromkeys(_topic(statement) for index in unsure for statement in pairs[index]))
    vectors = dict(zip(texts, embedder.embed(texts), strict=True))
    for index in unsure:
        first, second = (vectors[_topic(statement)] for statement in pairs[index])
        by_words[index] = max(by_words[index], min(1.0, float(first @ second)))
    return by_words


def _topic(statement: Statement) -> str:
    return " ".join(statement.topic.values())
