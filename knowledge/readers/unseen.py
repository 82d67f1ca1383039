"""The HTML that a browser does not show, also where it stands inside Markdown."""

import re
from collections.abc import Iterator, Sequence

from bs4 import BeautifulSoup
from markdown_it.token import Token

_UNSEEN_TAGS = ("title", "script", "style", "template", "nav")
UNSEEN = ", ".join([*_UNSEEN_TAGS, "[hidden]", "[style*='display:none' i]", "[style*='display: none' i]"])

_MARKUP = re.compile(
    r"""<!--.*?(?:-->|\Z)|<(?P<slash>/?)(?P<name>[a-z][\w-]*+)(?:"[^"<]*+"|'[^'<]*+'|[^<>])*+>""", re.I | re.DOTALL
)
_END_TAG = re.compile(r"</([\w-]+)")
_HIDING_HINT = re.compile("hidden|none", re.IGNORECASE)
_VOID_TAGS = {"img", "br", "hr", "input", "meta", "link", "source", "track", "embed", "area", "col", "wbr"}


def without_unseen(tokens: Sequence[Token]) -> Iterator[Token]:
    """Markdown's tokens without hidden elements, which may span many blocks. A tag inside code is only text."""
    parts = (part for token in tokens for part in token.children or [token] if part.type.startswith("html_"))
    screen = _Screen({name.lower() for part in parts for name in _END_TAG.findall(part.content)})
    block: list[Token] = []
    is_touched = False
    for token in tokens:
        is_touched = is_touched or bool(screen.hiding)
        screen.clear(token)
        block.append(token)
        if token.level == 0 and token.nesting <= 0:
            if not is_touched or any(part.content.strip() for part in block):
                yield from block
            block, is_touched = [], False


class _Screen:
    def __init__(self, closed: set[str]) -> None:
        self._closed = closed  # the names that have an end tag somewhere
        self._depth = 0
        self.hiding = ""  # the name of the hidden element that is open

    def clear(self, token: Token) -> None:
        if token.type == "html_block":
            token.content = "".join(self._shown_html(token.content))
        elif token.type == "inline":
            token.children = list(self._shown_inline(token.children or []))
            token.content = "".join(child.content for child in token.children)
        elif self.hiding:
            token.content = ""
        if self.hiding not in (*self._closed, "div"):  # left open, it ends with its paragraph
            self.hiding = ""

    def _shown_html(self, html: str) -> Iterator[str]:
        start = 0
        for markup in _MARKUP.finditer(html):
            if not self.hiding:
                yield html[start : markup.start()]
            if markup["name"] and not self._hides(markup):
                yield " "
            start = markup.end()
        if not self.hiding:
            yield html[start:]

    def _shown_inline(self, tokens: list[Token]) -> Iterator[Token]:
        ended = {token.content.lower().strip("</> ") for token in tokens if token.content.startswith("</")}
        for token in tokens:
            tag = _MARKUP.match(token.content) if token.type == "html_inline" else None
            name = (tag["name"] or "").lower() if tag else ""
            is_mention = name in _UNSEEN_TAGS and name not in ended and not self.hiding  # "the <title> element"
            is_hidden = self._hides(tag) if tag and name and not is_mention else bool(self.hiding)
            if not is_hidden:
                yield token
            elif token.nesting:  # the other end of this emphasis or link may be in view
                yield token.copy(markup="")

    def _hides(self, tag: re.Match[str]) -> bool:
        """Step past a tag, and tell whether it is part of something hidden."""
        name = tag["name"].lower()
        if self.hiding:
            if name == self.hiding:
                self._depth += -1 if tag["slash"] else 1
                self.hiding = name if self._depth else ""
            return True
        if tag["slash"] or not (name in _UNSEEN_TAGS or _has_hiding_attribute(tag[0])):
            return False
        if name not in _VOID_TAGS:
            self.hiding, self._depth = name, 1
        return True


def _has_hiding_attribute(tag: str) -> bool:
    return bool(_HIDING_HINT.search(tag) and BeautifulSoup(tag, "html.parser").select_one(UNSEEN))
