"""Reading question banks exported from Moodle."""

import re

from domain.vocabulary import Language
from knowledge.readers.source import SourceFile, tidy
from knowledge.sections import Refused
from learners.items.banks.entries import MAX_MEGABYTES, Bank
from learners.items.banks.gift import read_gift
from learners.items.banks.moodle_xml import read_moodle_xml

MAX_BYTES = MAX_MEGABYTES * 1_000_000

_XML = re.compile(r"<(?:\?xml|!--|!DOCTYPE|quiz\b)")


def read_bank(data: bytes, language: Language) -> Bank:
    """The text tells the format, since Moodle exports GIFT as .txt. Raises `Refused`."""
    if len(data) > MAX_BYTES:
        raise Refused(f"is larger than {MAX_MEGABYTES} MB; export one category at a time")
    text = tidy(SourceFile(data).decoded())
    if _XML.match(text.lstrip()):
        bank = read_moodle_xml(text.lstrip(), language)
    else:
        bank = read_gift(text, language) if "{" in text else Bank()
    if not (bank.entries or bank.skipped or bank.faults):
        raise Refused("holds no questions in Moodle XML or GIFT")
    return bank.checked()
