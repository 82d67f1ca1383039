"""Markdown. Prose loses its markup; code, lists and tables keep the shape that makes them readable."""

import html
import re
from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode

from knowledge.readers.source import SourceFile
from knowledge.sections import Block, HeadingTrail, Kind, Section

# Without `text_join`, escapes stay tokens of their own, so that the backslashes of \(x\) can be kept.
_PARSER = MarkdownIt("commonmark").enable("table").disable("text_join")
_MATHS_ESCAPES = set("()[]{}\\,;")
_FRONT_MATTER = re.compile(r"\A\s*(---|\+\+\+)\n(?:#.*\n|\n)*[\w-]+ ?[:=](?s:.*?)\n(?:\1|\.\.\.)$", re.MULTILINE)
_UNSEEN_HTML = re.compile(r"<!--.*?(?:-->|\Z)|<(script|style)\b.*?(?:</\1>|\Z)", re.DOTALL | re.IGNORECASE)
_ANY_TAG = re.compile(r"</?[a-zA-Z][^<>]*>")
# In a sentence, anything else in angle brackets is more likely content: List<String>, <your name>.
_FORMATTING_TAG = re.compile(r"<!--|</?(?:a|b|i|u|em|strong|span|sub|sup|kbd|code|mark|img|font)(?:>| [^=]*=)", re.I)


def read_markdown(source: SourceFile) -> list[Section]:
    tokens = _PARSER.parse(_FRONT_MATTER.sub("", source.text()))
    for token in tokens:
        if token.type == "inline":
            token.content, token.children = _plain(token.children or []), None
    trail = HeadingTrail()
    runs: list[tuple[tuple[str, ...], list[Block]]] = [((), [])]
    for node in SyntaxTreeNode(tokens).children:
        if node.type == "heading":
            trail.enter(int(node.tag[1]), node.children[0].content)
            runs.append((trail.headings, []))
        else:
            runs[-1][1].extend(block for block in _blocks(node) if block.text)
    return [
        Section(tuple(blocks), headings, locator=headings[-1] if headings else "")
        for headings, blocks in runs
        if headings or blocks
    ]


def _blocks(node: SyntaxTreeNode) -> Iterator[Block]:
    match node.type:
        case "inline":
            yield Block(node.content)
        case "fence" | "code_block":
            fence = node.markup or "```"
            if code := node.content.strip("\n"):
                yield Block(f"{fence}{node.info.strip()}\n{code}\n{fence}", Kind.CODE)
        case "bullet_list" | "ordered_list":
            yield from _list(node)
        case "table":
            rows = [[cell.children[0].content for cell in row.children] for row in node.walk() if row.type == "tr"]
            rows.insert(1, ["---"] * len(rows[0]))
            lines = (" | ".join(cell.replace("|", "\\|") for cell in row) for row in rows)
            yield Block("\n".join(f"| {line} |" for line in lines), Kind.TABLE)
        case "html_block":
            yield Block(" ".join(html.unescape(_ANY_TAG.sub(" ", _UNSEEN_HTML.sub("", node.content))).split()))
        case _:
            for child in node.children:
                yield from _blocks(child)


def _list(node: SyntaxTreeNode) -> Iterator[Block]:
    """The items as lines. Code or a table inside an item interrupts the list."""
    lines: list[str] = []
    for number, item in enumerate(node.children, start=int(node.attrs.get("start", 1))):
        marker = f"{number}. " if node.type == "ordered_list" else "- "
        indent = " " * len(marker)
        for block in _blocks(item):
            if block.kind in (Kind.CODE, Kind.TABLE):
                yield Block("\n".join(lines), Kind.LIST)
                yield block
                lines = []
                continue
            for line in block.text.splitlines():
                lines.append(marker + line)
                marker = indent
    yield Block("\n".join(lines), Kind.LIST)


def _plain(tokens: list[Token]) -> str:
    parts = [""]
    is_product: list[bool] = []  # for each open emphasis: do its stars multiply, as in 2*x*y?
    for token in tokens:
        match token.type:
            case "code_inline":
                parts.append(token.markup + token.content + token.markup)
            case "softbreak" | "hardbreak":
                parts.append(" ")
            case "em_open" | "strong_open":
                is_product.append(parts[-1][-1:].isalnum())
                parts.append(token.markup if is_product[-1] else "")
            case "em_close" | "strong_close":
                parts.append(token.markup if is_product.pop() else "")
            case "text_special" if token.info == "escape" and token.content in _MATHS_ESCAPES:
                parts.append(token.markup)
            case "html_inline" if token.content.lower().startswith("<br"):
                parts.append(" ")
            case "html_inline" if _FORMATTING_TAG.match(token.content):
                pass
            case _:
                parts.append(token.content)
    return " ".join("".join(parts).split())
