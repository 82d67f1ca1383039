"""A bank's texts as Markdown that holds no HTML, pictures or addresses of its own."""

import html
import re

from bs4 import Tag
from markdownify import MarkdownConverter

from domain.exercises.drafts import as_markdown
from knowledge.readers.html import parse_html
from knowledge.readers.source import tidy
from knowledge.readers.unseen import UNSEEN
from learners.items.banks.entries import MAX_CHARACTERS, Unsupported
from moodle_client.text import keep_one_language

_KEPT = ["p", "div", "br", "pre", "code", "b", "strong", "i", "em", "sup", "sub", "ul", "ol", "li", "blockquote"]
_TABLES = ["table", "tr", "th", "td"]
_TAG = re.compile(r"</[a-z]\w*>|<(?:br|hr|img|p)\b[^<>]*>", re.IGNORECASE)
_PICTURE = re.compile(r"<(?:img|svg|video|audio|object|embed|iframe|canvas)\b|@@PLUGINFILE@@", re.IGNORECASE)
_MARKDOWN_PICTURE = re.compile(r"!\[[^\[\]]*\]\([^()]*\)")


class _Converter(MarkdownConverter):
    def escape(self, text: str, parent_tags: set[str]) -> str:
        return as_markdown(text)

    def convert_sup(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return f"^{text}" if text.isalnum() else f"^({text})"

    def convert_sub(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return text.translate(str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")) if text.isdigit() else f"\\_{text}"


def needed_text(text: str, text_format: str, language: str) -> str:
    """A stem or an option, which makes no sense without its picture."""
    is_shown = text_format != "plain" and _PICTURE.search(text)
    if is_shown or (text_format == "markdown" and _MARKDOWN_PICTURE.search(text)):
        raise Unsupported("it needs a picture or another file")
    return markdown_of(text, text_format, language)


def markdown_of(text: str, text_format: str, language: str) -> str:
    """The formats are html, markdown, plain, and Moodle's own, which is plain text that may hold HTML."""
    if len(text) > MAX_CHARACTERS:
        raise Unsupported(f"one of its texts is longer than {MAX_CHARACTERS} characters")
    text = tidy(text).strip()
    if text_format == "markdown":
        return _MARKDOWN_PICTURE.sub("", text)  # HTML in Markdown is shown as text
    if text_format == "plain":
        return as_markdown(text)
    if "<" not in text or not (text_format == "html" or _TAG.search(text)):
        return as_markdown(tidy(html.unescape(text)).strip())
    soup = parse_html(text)
    for element in soup.select(UNSEEN):
        element.extract()
    for heading in soup.select("h1, h2, h3, h4, h5, h6"):
        heading.name = "p"
    keep_one_language(soup, language)
    try:
        converted = _Converter(convert=[*_KEPT, *_TABLES], table_infer_header=True).convert_soup(soup)
    except RecursionError as error:
        raise Unsupported("its HTML is nested too deeply") from error
    return str(converted).replace("\xa0", " ").strip()
