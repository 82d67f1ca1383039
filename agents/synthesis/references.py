"""A citation's marker in the text and its entry in the list, in each style."""

import re
from dataclasses import dataclass, replace

from agents.wording import Wording
from domain.citations import Citation, Style
from domain.markdown import escape
from domain.vocabulary import Language

WORDING = Wording("synthesis")

WORDS_OF_A_SHORT_TITLE = 5
_PINPOINT = re.compile(r"(?:pp?\.|\w+)? ?\d[\d:–-]*")  # a page, a slide or a time, unlike a heading


@dataclass(frozen=True)
class Stylist:
    style: Style
    language: Language
    course: str

    def styled(self, citation: Citation, number: int) -> Citation:
        if self.style is Style.APA and citation.is_of_material:
            return replace(citation, marker=self._apa_marker(citation), reference=self._apa(citation))
        place = "" if citation.locator == citation.title else citation.locator
        is_ieee = self.style is Style.IEEE and not citation.is_from_a_tool  # it would name the course as the publisher
        reference = self._ieee(citation, place) if is_ieee else _listed(citation.title, place)
        return replace(citation, marker=f"[{number}]", reference=reference)

    def _apa_marker(self, citation: Citation) -> str:
        surnames = [surname for surname, _ in _authors(citation)]
        who = f"{surnames[0]} et al." if len(surnames) > 2 else _series(surnames, self._say("ampersand"))
        place = citation.locator
        if place and not _PINPOINT.fullmatch(place):
            place = "" if place == citation.title else self._say("section", heading=_shortened(place))
        return f"({_listed(who or _shortened(citation.title), self._year(citation), place)})"

    def _apa(self, citation: Citation) -> str:
        names = [_listed(surname, initials) for surname, initials in _authors(citation)]
        year, title = f"({self._year(citation)}).", _ended(citation.title)
        comma = "," if self.language is Language.ENGLISH else ""
        if not names:
            return f"{title} {year} {_ended(self.course)}"
        return f"{_ended(_series(names, self._say('ampersand'), comma))} {year} {title}"

    def _ieee(self, citation: Citation, place: str) -> str:
        names = [f"{initials} {surname}".strip() for surname, initials in _authors(citation)]
        who = f"{names[0]} et al." if len(names) > 6 else _series(names, self._say("and"))
        title = self._say("title", title=citation.title)
        return _ended(_listed(who, title, "" if names else self.course, str(citation.year or ""), place))

    def _year(self, citation: Citation) -> str:
        return str(citation.year or self._say("no_date"))

    def _say(self, key: str, **facts: str) -> str:
        return WORDING.phrase(key, self.language, **facts)


def in_markdown(citation: Citation) -> str:
    """The marker as it stands in a reply, with the space before it. An author's name must stay text."""
    return f" {citation.marker if citation.marker.startswith('[') else escape(citation.marker)}"


def _authors(citation: Citation) -> list[tuple[str, str]]:
    """Surnames and initials. A name without a comma may be an organisation's, so it stays whole."""
    names = [name.partition(",") for name in citation.author.split(";") if name.strip()]
    return [(surname.strip(), " ".join(f"{name[0]}." for name in given.split())) for surname, _, given in names]


def _series(names: list[str], conjunction: str, comma: str = "") -> str:
    return f"{comma} {conjunction} ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def _listed(*parts: str) -> str:
    return ", ".join(filter(None, parts))


def _ended(text: str) -> str:
    return text if text.endswith((".", "?", "!")) else f"{text}."


def _shortened(title: str) -> str:
    words = title.split()
    return " ".join(words[:WORDS_OF_A_SHORT_TITLE]) + "…" * (len(words) > WORDS_OF_A_SHORT_TITLE)
