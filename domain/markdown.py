"""Reading and writing the Markdown of a reply."""

import re
from collections.abc import Iterable, Iterator

_FENCE = re.compile(r"\s*(`{3,}(?=[^`]*$)|~{3,})")


def escape(text: str) -> str:
    """One line that shows as typed."""
    return re.sub(r"([\\`*_\[\]<>#|~&])", r"\\\1", " ".join(text.split()))


def bullets(lines: Iterable[str]) -> str:
    return "\n".join(f"- {escape(line)}" for line in lines)


def quote(text: str) -> str:
    return "\n".join(f"> {line}".rstrip() for line in text.strip().splitlines())


def code_block(text: str) -> str:
    """Anybody's text, which cannot close the block or hold a control character."""
    shown = re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]", "", text).rstrip()
    fence = "`" * max([2, *map(len, re.findall("`+", shown))]) + "`"
    return f"{fence}text\n{shown}\n{fence}"


def paragraphs(pieces: Iterable[str]) -> Iterator[str]:
    """Each paragraph of a streamed text, as soon as it is complete. A code block is one paragraph, and is closed."""
    block: list[str] = []
    fence = ""
    for line in _lines(pieces):
        marker = match[1] if (match := _FENCE.match(line)) else ""
        if marker and not fence:
            fence = marker
        elif marker.startswith(fence) and line.strip() == marker:
            fence = ""
        if fence or line.strip():
            block.append(line)
        elif block:
            yield "\n".join(block).rstrip()
            block = []
    if block:
        yield "\n".join([*block, fence]).rstrip()


def _lines(pieces: Iterable[str]) -> Iterator[str]:
    rest = ""
    for piece in pieces:
        *lines, rest = (rest + piece).split("\n")
        yield from (line.removesuffix("\r") for line in lines)
    if rest:
        yield rest
