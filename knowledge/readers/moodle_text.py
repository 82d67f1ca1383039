"""The texts and names in Moodle's XML exports."""

from xml.etree.ElementTree import Element

from knowledge.readers.html import parse_html, soup_sections
from knowledge.readers.limits import check_text
from knowledge.readers.markdown import markdown_sections
from knowledge.readers.source import one_line, tidy
from knowledge.readers.text import text_sections
from knowledge.sections import Section
from moodle_client.text import plain_name

_NULL = "$@NULL@$"
_PLAIN, _MARKDOWN = "2", "4"  # Moodle's other formats are HTML


def field(record: Element, name: str) -> str:
    value = (record.findtext(name) or "").strip()
    return "" if value == _NULL else value


def name_in(record: Element, name: str, language: str) -> str:
    return one_line(plain_name(field(record, name), language))


def formatted(text: str, text_format: str, language: str) -> list[Section]:
    check_text(len(text))
    if text_format == _PLAIN:
        return text_sections(tidy(text))
    return markdown_sections(tidy(text)) if text_format == _MARKDOWN else soup_sections(parse_html(text), language)
