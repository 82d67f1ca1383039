from collections.abc import Sequence

from agents.teaching import Source
from domain.citations import Citation
from domain.text import words

SHORTEST_TELLING_WORD = 4
WORDS_TO_CITE = 4


def cite(sources: Sequence[Source], answer: str) -> list[Citation]:
    """The best passage, and each other one whose own words the answer uses; one citation for each place."""
    unexplained = _telling_words(answer)
    cited: dict[tuple[int, str], Citation] = {}
    for source in sources:
        shared = unexplained & _telling_words(source.text)
        if not cited or len(shared) >= WORDS_TO_CITE:
            cited.setdefault((source.citation.document_id, source.citation.locator), source.citation)
            unexplained -= shared
    return list(cited.values())


def _telling_words(text: str) -> set[str]:
    return {word for word in words(text) if len(word) >= SHORTEST_TELLING_WORD}
