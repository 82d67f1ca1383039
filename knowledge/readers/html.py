"""HTML, by way of Markdown. A picture gives its description, and a link its words."""

import re
import textwrap
from urllib.parse import quote

from bs4 import BeautifulSoup, Tag
from markdownify import MarkdownConverter

from knowledge.readers.limits import check_text
from knowledge.readers.markdown import markdown_sections
from knowledge.readers.source import SourceFile, tidy
from knowledge.readers.tables import Cell, grid_of
from knowledge.readers.unseen import UNSEEN
from knowledge.sections import Section, table_of
from moodle_client.text import keep_one_language

_HEADINGS = ["h1", "h2", "h3", "h4", "h5", "h6"]
_BLOCKS = ["p", "div", "section", "article", "blockquote", "pre", "figcaption", *_HEADINGS]
_OTHER_BLOCKS = ["address", "aside", "center", "details", "figure", "footer", "header", "legend", "main", "summary"]
_TABLE_PARTS = ["table", "caption", "tr", "th", "td"]
_STRESS = ["b", "strong", "i", "em", "dfn"]
_STRUCTURE = [*_BLOCKS, *_TABLE_PARTS, "ul", "ol", "li", "dl", "dt", "dd", "br", "code", "img", "sup", *_STRESS]
_PLAIN_WORDS = re.compile(r"\w[\w ,:-]{1,80}")
_MARKDOWN_SIGNS = re.compile(r"[\\<>&*_`#|\[\]~=]")


class _Converter(MarkdownConverter):
    def __init__(self) -> None:
        super().__init__(convert=_STRUCTURE)
        self._cell_texts: dict[int, str] = {}

    def escape(self, text: str, parent_tags: set[str]) -> str:
        """With entities, since the Markdown reader takes a backslash for mathematics."""
        return _MARKDOWN_SIGNS.sub(lambda sign: f"&#{ord(sign[0])};", text)

    def convert_img(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return self.escape(str(el.get("alt", "")), parent_tags)

    def convert_sup(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return f"^{text}"

    def convert_em(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        """As a tag, since Markdown's stars work only between spaces. In code, a tag would stay as text."""
        return f"<em>{text}</em>" if _PLAIN_WORDS.fullmatch(text) and "_noformat" not in parent_tags else text

    convert_b = convert_strong = convert_i = convert_dfn = convert_em

    def convert_hN(self, n: int, el: Tag, text: str, parent_tags: set[str]) -> str:  # noqa: N802
        anchor = self.escape(quote(_anchor(el)), parent_tags)
        return f"\n\n{'#' * n} {' '.join(text.split()).rstrip('¶')} {f'{{#{anchor}}}' if anchor else ''}\n\n"

    def convert_dt(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return f" {text} " if "_inline" in parent_tags else f"\n\n{' '.join(text.split())}\n\n"

    def convert_dd(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        if "_inline" in parent_tags:
            return f" {text} "
        before = el.find_previous_sibling()
        if text.strip() and before and before.name == "dt" and before.get_text().strip():
            return f"\n\n: {textwrap.indent(text.strip(), '  ').lstrip()}\n\n"
        return f"\n\n{textwrap.indent(text.strip(), '  ')}\n\n"  # a further definition, or only an indentation

    def convert_td(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        self._cell_texts[id(el)] = " ".join(text.split())
        return ""

    convert_th = convert_td

    def convert_tr(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return text

    def convert_table(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        rows = grid_of([self._cell(cell) for cell in row.find_all(["td", "th"])] for row in el.find_all("tr"))
        return f"\n\n{text.strip()}\n\n{table_of(rows).text if rows else ''}\n\n"

    def _cell(self, cell: Tag) -> Cell:
        across, down = (re.match(r"\d{1,4}", str(cell.get(name, ""))) for name in ("colspan", "rowspan"))
        return Cell(self._cell_texts[id(cell)], int(across[0]) if across else 1, int(down[0]) if down else 1)


def read_html(source: SourceFile) -> list[Section]:
    soup = parse_html(source.text())
    # The tags that publishers write for reference managers.
    authors, dates = (
        [str(tag.get("content", "")) for tag in soup.select(selector)]
        for selector in ("meta[name=citation_author]", "meta[name=citation_publication_date], meta[name=citation_date]")
    )
    source.notes.credit(authors, " ".join(dates))
    return soup_sections(soup, source.language)


def parse_html(html: str) -> BeautifulSoup:
    check_text(len(html))
    return BeautifulSoup(f"<div>{tidy(html)}", "lxml")  # a tag, or a lone address would draw a warning


def soup_sections(soup: BeautifulSoup, language: str) -> list[Section]:
    for element in soup.select(UNSEEN):
        element.extract()
    keep_one_language(soup, language)
    for element in [*soup.find_all(_OTHER_BLOCKS), *_layout_parts(soup)]:
        element.name = "div"
    markdown = _Converter().convert_soup(soup)
    check_text(len(markdown))
    return markdown_sections(tidy(markdown))


def _layout_parts(soup: BeautifulSoup) -> list[Tag]:
    """The rows and cells that only arrange a page, or stand outside any table."""
    parts = soup.find_all(_TABLE_PARTS)
    tables = [part if part.name == "table" else part.find_parent("table") for part in parts]
    with_data = {id(part) for part in parts if part.name == "table" and _holds_data(part)}
    return [
        part
        for part, table in zip(parts, tables, strict=True)
        if id(table) not in with_data or (part.name in ("td", "th") and not part.find_parent("tr"))
    ]


def _holds_data(table: Tag) -> bool:
    if table.find(["table", "pre", *_HEADINGS]):
        return False
    rows = table.find_all("tr")
    return 1 < len(rows) < len(table.find_all(["td", "th"]))


def _anchor(heading: Tag) -> str:
    """Its id, one inside it, or that of the section which it opens."""
    opened = heading.parent if heading.find_previous_sibling() is None else None
    for tag in (heading, *heading.select("[id], a[name]"), opened):
        if tag and (name := tag.get("id") or tag.get("name")):
            return str(name)
    return ""
