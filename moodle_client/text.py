"""Moodle's names and short texts, without their HTML."""

import re

from bs4 import BeautifulSoup, Tag
from bs4.element import NavigableString

_LINES = "p, div, br, li, tr, pre, blockquote, h1, h2, h3, h4, h5, h6"
_UNSTORABLE = re.compile(r"[\x00\ud800-\udfff]")


def parse_fragment(html: str) -> BeautifulSoup:
    """Python's own parser raises at a stray "<![", which browsers pass over."""
    return BeautifulSoup(f"<div>{_UNSTORABLE.sub('', html)}", "lxml")


def keep_one_language(soup: BeautifulSoup, language: str) -> None:
    """Of each run of multilang spans, keep the one in this language, or else the first."""
    runs: list[list[Tag]] = []
    for span in soup.select("span.multilang[lang]"):
        before = next((node for node in span.previous_siblings if str(node).strip()), None)
        if runs and before is runs[-1][-1] and all(span["lang"] != other["lang"] for other in runs[-1]):
            runs[-1].append(span)
        else:
            runs.append([span])
    for run in runs:
        wanted = next((span for span in run if str(span["lang"]).replace("-", "_").split("_")[0] == language), run[0])
        for span in run:
            if span is not wanted:
                span.extract()


def plain_name(name: str, language: str = "") -> str:
    """Names arrive HTML-escaped or, with `moodlewssettingraw`, unescaped and with their multilang spans."""
    if "<" in name or "&" in name:
        soup = parse_fragment(name)
        keep_one_language(soup, language)
        name = soup.get_text()
    return " ".join(_UNSTORABLE.sub("", name).split())


def plain_text(html: str, language: str = "") -> str:
    """A line for each paragraph, item or row."""
    soup = parse_fragment(html)
    keep_one_language(soup, language)
    for separator, selector in (("\n", _LINES), (" ", "td, th")):
        for tag in soup.select(selector):
            tag.insert(0, NavigableString(separator))
            tag.append(separator)
    return "\n".join(filter(None, (" ".join(line.split()) for line in soup.get_text().splitlines())))
