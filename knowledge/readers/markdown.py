"""Markdown. Prose loses its markup; code, lists and tables keep the shape that makes them readable."""

import html
import re
from collections.abc import Iterator
from dataclasses import replace

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode
from mdit_py_plugins.deflist import deflist_plugin

from knowledge.readers.source import SourceFile
from knowledge.readers.unseen import without_unseen
from knowledge.sections import Block, HeadingTrail, Kind, Section, code_of, table_of

# Without `text_join`, escapes stay tokens of their own, so that the backslashes of \(x\) can be kept.
_PARSER = MarkdownIt("commonmark").enable("table").disable("text_join").use(deflist_plugin)
_MATHS_ESCAPES = set("()[]{}\\,;")
_FRONT_MATTER = re.compile(r"\A\s*(---|\+\+\+)\n(?:#.*\n|\n)*[\w-]+ ?[:=](?s:.*?)\n(?:\1|\.\.\.)$", re.MULTILINE)
_HEADING_ID = re.compile(r" ?\{#([^\s{}]+)\}$")
_LONGEST_TERM = 80
# In a sentence, anything else in angle brackets is more likely content: List<String>, <your name>.
_FORMATTING_TAG = re.compile(r"<!--|</?(?:a|b|i|u|em|strong|span|sub|sup|kbd|code|mark|img|font)(?:>| [^=]*=)", re.I)
_STRESS_TAG = re.compile("<(?:b|i|em|strong)>", re.IGNORECASE)


def read_markdown(source: SourceFile) -> list[Section]:
    text = source.text()
    if front_matter := _FRONT_MATTER.match(text):
        source.notes.credit([_field(front_matter[0], "author")], _field(front_matter[0], "date|year"))
        text = text[front_matter.end() :]
    return markdown_sections(text)


def markdown_sections(text: str) -> list[Section]:
    tokens = list(without_unseen(_PARSER.parse(text)))
    for token in tokens:
        if token.type == "inline":
            token.meta["stressed"] = list(_stressed(token.children or []))
            token.content, token.children = _plain(token.children or []), None
    trail = HeadingTrail()
    place = Section(())
    runs: list[tuple[Section, list[SyntaxTreeNode]]] = [(place, [])]
    for node in SyntaxTreeNode(tokens).children:
        if node.type == "heading":
            heading, *anchor = _HEADING_ID.split(node.children[0].content)
            trail.enter(int(node.tag[1]), heading)
            place = Section((), trail.headings, "".join(trail.headings[-1:]), "".join(anchor))
            runs.append((place, []))
        elif node.type == "dl":
            for child in node.children:
                if child.type == "dt":
                    runs.append((_entry(place, child.children[0].content), []))
                else:
                    runs[-1][1].append(child)
        else:
            if runs[-1][0] is not place:
                runs.append((place, []))
            runs[-1][1].append(node)
    sections = (_filled(section, nodes) for section, nodes in runs)
    return [section for section in sections if section.headings or section.blocks]


def _filled(section: Section, nodes: list[SyntaxTreeNode]) -> Section:
    blocks = (block for node in nodes for block in _blocks(node) if block.text)
    lines = (part for node in nodes for part in node.walk() if part.type == "inline")
    stressed = dict.fromkeys(phrase for line in lines for phrase in line.meta["stressed"])
    return replace(section, blocks=tuple(blocks), stressed=tuple(stressed))


def _field(front_matter: str, name: str) -> str:
    """A value that is plain text on one line."""
    match = re.search(rf"^(?:{name}) ?[:=] ?([^\n\[{{|>]+)$", front_matter, re.MULTILINE | re.IGNORECASE)
    return match[1].strip("\"' ") if match else ""


def _entry(place: Section, label: str) -> Section:
    """Definition lists also serve for questions and answers, which define nothing."""
    label = label.rstrip(": ")
    is_term = len(label) <= _LONGEST_TERM and not label.endswith("?")
    return replace(place, headings=(*place.headings, label), locator=label, term=label if is_term else "")


def _blocks(node: SyntaxTreeNode) -> Iterator[Block]:
    match node.type:
        case "inline":
            yield Block(node.content)
        case "fence" | "code_block":
            if code := node.content.strip("\n"):
                yield code_of(code, node.info.strip(), node.markup or "```")
        case "bullet_list" | "ordered_list":
            yield from _list(node)
        case "table":
            rows = (row for row in node.walk() if row.type == "tr")
            yield table_of([[cell.children[0].content for cell in row.children] for row in rows])
        case "html_block":
            yield Block(" ".join(html.unescape(node.content).split()))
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


def _stressed(tokens: list[Token]) -> Iterator[str]:
    """The short phrases in bold or italics. A whole line of them is a caption or a warning instead."""
    if sum(token.type == "text" and bool(token.content) for token in tokens) > 1:
        for mark, phrase, after in zip(tokens, tokens[1:], tokens[2:], strict=False):
            is_marked = (mark.type in ("em_open", "strong_open") and after.nesting < 0) or bool(
                mark.type == after.type == "html_inline" and _STRESS_TAG.fullmatch(mark.content)
            )
            if is_marked and 1 < len(phrase.content) <= _LONGEST_TERM:
                yield " ".join(phrase.content.split())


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
