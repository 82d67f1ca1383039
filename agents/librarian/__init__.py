"""The librarian answers from the material itself, with no model: it quotes, points, or says that there is nothing."""

import re
from collections.abc import Sequence

from agents.teaching import Source
from agents.wording import Wording
from domain.markdown import bullets, escape, quote
from domain.scaffolding import Scaffold
from domain.text import fold
from domain.vocabulary import Language

WORDING = Wording("librarian")

PASSAGES_TO_QUOTE = 2
PASSAGES_IN_AN_OVERVIEW = 4
_ABOUT_THE_COURSE = re.compile(r"\b(syllabus|silabo|guia docente|programa del?|announcements?|avisos?)\b")


def quotations(sources: Sequence[Source]) -> list[str]:
    return [quote(f"**{escape(source.heading or source.citation.title)}**\n\n{source.text}") for source in sources]


def quote_instead(sources: Sequence[Source], language: Language) -> list[str]:
    """What stands in for an agent's answer."""
    if not sources:
        return [WORDING.phrase("nothing_more", language)]
    own = [source for source in sources if not source.citation.is_from_a_tool]
    outside = [source for source in sources if source.citation.is_from_a_tool]
    groups = [("quoting", own), ("quoting_outside", outside)]
    return [line for key, group in groups if group for line in [WORDING.phrase(key, language), *quotations(group)]]


def builds_on(prerequisites: Sequence[str], language: Language) -> list[str]:
    names = ", ".join(f"**{escape(name)}**" for name in prerequisites)
    return [WORDING.phrase("builds_on", language, names=names)] if prerequisites else []


def task(scaffold: Scaffold | None, topic: str, language: Language) -> list[str]:
    """What is left for the student to do."""
    if scaffold not in (Scaffold.HINTS, Scaffold.SOCRATIC, Scaffold.CHALLENGE):
        return []
    return [WORDING.phrase(f"task_{scaffold}", language, topic=escape(topic) or WORDING.phrase("this", language))]


def not_covered(topics: Sequence[str], language: Language) -> list[str]:
    if not topics:
        return [WORDING.phrase("no_material", language)]
    return [WORDING.phrase("not_covered", language), bullets(topics)]


def outside_the_material(language: Language) -> str:
    return WORDING.phrase("outside_the_material", language)


def self_test(subjects: Sequence[str], language: Language) -> list[str]:
    subjects = [subject for subject in subjects if not _ABOUT_THE_COURSE.search(fold(subject))] or subjects
    if not subjects:
        return [WORDING.phrase("no_material", language)]
    return [WORDING.phrase("self_test", language), bullets(subjects)]


def on_a_file(shortfall: str, name: str, language: Language) -> str:
    return WORDING.phrase(f"file_{shortfall}", language, name=escape(name))


def no_file(language: Language) -> list[str]:
    return [WORDING.phrase("no_file", language)]


def from_a_file(name: str, text: str, language: Language, *, is_scanned: bool) -> list[str]:
    label = WORDING.phrase("from_a_scan" if is_scanned else "from_a_file", language, name=escape(name))
    return [label, quote(_as_typed(text))]


def beside_files(reply: Sequence[str], language: Language, *, is_covered: bool) -> list[str]:
    """A reply that code wrote, with one admission in place of its own."""
    rest = [paragraph for paragraph in reply if paragraph != WORDING.phrase("quoting", language)]
    return [WORDING.phrase("files_matched" if is_covered else "files_unmatched", language), *rest]


def only_quoting_files(language: Language) -> str:
    return WORDING.phrase("files_quoted", language)


def _as_typed(text: str) -> str:
    """Each line shows as typed, and none opens a list, a rule or a formula."""
    lines = (escape(line).replace("$", r"\$") for line in text.splitlines() if line.strip())
    return "\\\n".join(re.sub(r"^(\d*)([-+=.)])", r"\1\\\2", line) for line in lines)


def apology(language: Language) -> list[str]:
    return [WORDING.phrase("apology", language)]
