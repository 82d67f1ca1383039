"""HTML, by way of Markdown. A picture gives its description, and a link its words."""

import re

from bs4 import BeautifulSoup, ParserRejectedMarkup, Tag
from markdownify import MarkdownConverter

from knowledge.readers.markdown import read_markdown
from knowledge.readers.source import SourceFile
from knowledge.sections import Refused, Section
from moodle_client.text import keep_one_language

_UNSEEN = "title, script, style, template, nav, [hidden], [style*='display:none' i], [style*='display: none' i]"
_BLOCKS = ["p", "div", "section", "article", "blockquote", "pre", "figcaption", "h1", "h2", "h3", "h4", "h5", "h6"]
_LISTS_AND_TABLES = ["ul", "ol", "li", "dl", "dt", "dd", "table", "caption", "tr", "th", "td"]
_STRUCTURE = [*_BLOCKS, *_LISTS_AND_TABLES, "br", "code", "img", "sup"]
_MARKDOWN_SIGNS = re.compile(r"[\\<>&*_`#|\[\]~=]")


class _Converter(MarkdownConverter):
    def escape(self, text: str, parent_tags: set[str]) -> str:
        """With entities, since the Markdown reader takes a backslash for mathematics."""
        return _MARKDOWN_SIGNS.sub(lambda sign: f"&#{ord(sign[0])};", text)

    def convert_img(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return self.escape(str(el.get("alt", "")), parent_tags)

    def convert_sup(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return f"^{text}"

    def convert_dd(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return f"\n\n{text}\n\n"


def read_html(source: SourceFile) -> list[Section]:
    try:
        soup = BeautifulSoup(f"<div>{source.text()}</div>", "html.parser")
        for element in soup.select(_UNSEEN):
            element.extract()
        keep_one_language(soup, source.language)
        markdown = _Converter(convert=_STRUCTURE, heading_style="atx", table_infer_header=True).convert_soup(soup)
    except (RecursionError, ParserRejectedMarkup):
        raise Refused("is damaged, or nested too deeply to read") from None
    return read_markdown(SourceFile(markdown.encode()))
