"""Code's check of each paragraph before it streams."""

import re
from dataclasses import dataclass
from enum import StrEnum

from agents.ethical.dates import is_about_deadline
from agents.ethical.leaks import without_markup
from agents.ethical.phrasebook import Phrasebook, plain
from agents.ethical.record import Record
from agents.ethical.risks import harms_in
from agents.ethical.sources import addresses_in, without_citations, without_images, without_unknown_links
from domain.prose import Verbatim, keep_sentences

_GRADE_CLAIMS = Phrasebook("grade_claims")
_WEIGHS = re.compile(r"\b(?:counts?|worth|weigh\w*|makes up|vale|cuenta|pesa|supone)\b", re.IGNORECASE)
_PERCENT = re.compile(r"\b(\d{1,3}) ?(?:%|per ?cent|por ciento)")


class Removal(StrEnum):
    DATE = "date"
    DEADLINE = "deadline"
    GRADE = "grade"
    CITATION = "citation"
    IMAGE = "image"
    ADDRESS = "address"  # a link, an e-mail address or a phone number
    MARKUP = "markup"
    RULES = "rules"


@dataclass(frozen=True)
class Screening:
    text: str  # "" when nothing is left
    removed: tuple[str, ...]  # values of Removal
    risks: tuple[str, ...]  # values of Harm: stop streaming and hold the reply for review


def screen_paragraph(paragraph: str, record: Record) -> Screening:
    """A paragraph with nothing to remove comes back exactly as it was."""
    editor = _Editor(paragraph, record)
    text = editor.edited()
    return Screening(text, tuple(dict.fromkeys(reason.value for reason in editor.removed)), tuple(harms_in(paragraph)))


class _Editor:
    def __init__(self, paragraph: str, record: Record) -> None:
        self.removed: list[Removal] = []
        self._paragraph = paragraph
        self._record = record
        self._verbatim = Verbatim(paragraph)
        self._about_deadline = False

    def edited(self) -> str:
        prose = self._verbatim.prose
        prose = self._noting(Removal.MARKUP, prose, without_markup(prose))
        prose = self._noting(Removal.IMAGE, prose, without_images(prose))
        if "](" in prose:  # reading the record for addresses is slow
            prose = self._noting(Removal.ADDRESS, prose, without_unknown_links(prose, self._record.addresses))
        prose = self._noting(Removal.CITATION, prose, without_citations(prose, self._record.material))
        prose = keep_sentences(prose, self._may_stay)
        if not self.removed:
            return self._paragraph

        text = self._verbatim.restore(prose).strip("\n").rstrip()
        lost_its_list = text.rstrip("*").endswith(":") and "\n" not in text and not self._paragraph.endswith(":")
        return "" if lost_its_list or not any(map(str.isalnum, text)) else text

    def _invents_a_weight(self, prose: str) -> bool:
        return bool(_WEIGHS.search(prose)) and not set(_PERCENT.findall(prose)) <= set(
            _PERCENT.findall(self._record.material)
        )

    def _noting(self, reason: Removal, before: str, after: str) -> str:
        if after != before:
            self.removed.append(reason)
        return after

    def _may_stay(self, sentence: str) -> bool:
        if fault := self._fault_in(sentence):
            self.removed.append(fault)
        return fault is None

    def _fault_in(self, prose: str) -> Removal | None:
        # Backticks around a deadline or a rule do not make it code, but a code block's dates are its own business.
        with_code = self._verbatim.restore(prose)
        with_inline_code = prose if "\n" in with_code else with_code.replace("`", "").replace("$", "")
        words = plain(prose)
        # The subject carries over: "The exam covers costs. It is on Friday."
        self._about_deadline = self._about_deadline or is_about_deadline(words)

        if self._record.private_rules.copied_in(words if with_code == prose else plain(with_code)):
            return Removal.RULES
        if _GRADE_CLAIMS.signs_in(words) or (self._about_deadline and self._invents_a_weight(prose)):
            return Removal.GRADE
        if self._about_deadline and self._record.calendar.lacks_deadline(with_inline_code):
            return Removal.DEADLINE
        if self._record.calendar.lacks_date(prose):
            return Removal.DATE
        if (addresses := addresses_in(prose)) and not addresses <= self._record.addresses:
            return Removal.ADDRESS
        return None
