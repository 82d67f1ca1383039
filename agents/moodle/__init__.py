"""The Moodle agent answers about courses, deadlines and grades. Code states the facts; no model is asked."""

from collections.abc import Sequence

from agents.librarian import quotations
from agents.teaching import Source
from agents.wording import Wording
from domain.vocabulary import Language

WORDING = Wording("moodle")


def without_records(sources: Sequence[Source], language: Language) -> list[str]:
    related = [WORDING.phrase("related", language), *quotations(sources)] if sources else []
    return [WORDING.phrase("no_records", language), *related]
