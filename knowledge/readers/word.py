"""Word, by way of HTML. Comments, deleted text and hidden text are left out."""

from xml.etree.ElementTree import Element, tostring

import mammoth
from bs4 import BeautifulSoup, Tag

from knowledge.readers.archives import parse_xml
from knowledge.readers.html import parse_html, soup_sections
from knowledge.readers.limits import check_text
from knowledge.readers.office import flatten_equations, name_of, repacked, value_of
from knowledge.readers.source import SourceFile
from knowledge.sections import Section, under

_STYLES = """
p[style-name='Title'] => h1:fresh
p[style-name='HTML Preformatted'] => pre:separator('\\n')
p[style-name='Source Code'] => pre:separator('\\n')
p[style-name='Code'] => pre:separator('\\n')
"""
_LONGEST_HEADING = 80


def read_word(source: SourceFile) -> list[Section]:
    html = mammoth.convert_to_html(
        repacked(source, _revised),
        style_map=_STYLES,
        include_embedded_style_map=False,
        convert_image=mammoth.images.img_element(lambda image: {}),
    ).value
    soup = parse_html(html)
    for way_back in soup.select("a[href^='#footnote-ref'], a[href^='#endnote-ref']"):
        way_back.extract()
    if pictures := len(soup.select("img:not([alt])")):
        source.notes.omissions.append(f"Pictures without a description are not read: {pictures}.")
    _promote_bold_lines(soup)
    return under("", soup_sections(soup, source.language))


def _revised(name: str, data: bytes) -> bytes:
    if not name.endswith((".xml", ".rels")):
        return b""
    root = parse_xml(data)
    if name_of(root) not in ("document", "footnotes", "endnotes"):
        return data
    check_text(sum(map(len, root.itertext())))
    for run in root.findall(".//{*}r"):
        if _is_hidden(run):
            run.clear()
    flatten_equations(root, root.tag.removesuffix(name_of(root)), ("oMathPara", "oMath"))
    revised: bytes = tostring(root, encoding="utf-8")
    return revised


def _is_hidden(run: Element) -> bool:
    vanish = run.find("{*}rPr/{*}vanish")
    return vanish is not None and value_of(vanish) not in ("0", "false", "off")


def _promote_bold_lines(soup: BeautifulSoup) -> None:
    """Many people make a heading with the bold button."""
    for paragraph in soup.select("div > p"):
        text = paragraph.get_text().strip()
        following = paragraph.find_next_sibling()
        is_label = (
            _is_bold(paragraph) and 0 < len(text) <= _LONGEST_HEADING and text[-1] not in ".!" and "=" not in text
        )
        # A heading is not searched or quoted without text below it.
        if is_label and following and following.name[0] != "h" and not _is_bold(following):
            paragraph.name = "h6"


def _is_bold(block: Tag) -> bool:
    return block.get_text().strip() == "".join(part.get_text() for part in block.find_all("strong")).strip()
