"""A tool's answer as a short text, and the page that it comes from."""

import json
from dataclasses import dataclass
from typing import TYPE_CHECKING

from toolbox.outside.failures import Failure, ToolFailed

if TYPE_CHECKING:
    from mcp.types import CallToolResult

MOST_CHARACTERS = 1500
_MOST_ADDRESS_CHARACTERS = 500


@dataclass(frozen=True)
class Content:
    """Untrusted: a stranger wrote it."""

    text: str
    title: str = ""
    url: str = ""


def content_of(result: "CallToolResult") -> Content:
    if result.is_error:
        raise ToolFailed(Failure.TOOL_ERROR)
    texts, pages = [], []
    for block in result.content:
        if block.type == "text":
            texts.append(block.text)
        elif block.type == "resource":
            texts.append(getattr(block.resource, "text", ""))
            pages.append(("", str(block.resource.uri)))
        elif block.type == "resource_link":
            pages.append((block.title or block.name, str(block.uri)))
    if not texts and result.structured_content:
        texts = [json.dumps(result.structured_content, ensure_ascii=False)]
    text = _printable("\n".join(map(_readable, texts)), MOST_CHARACTERS)
    if not any(map(str.isalnum, text)):
        raise ToolFailed(Failure.EMPTY)
    title, url = next((page for page in pages if _is_web_page(page[1])), ("", ""))
    return Content(text, " ".join(_printable(title, 200).split()), url)


def _readable(text: str) -> str:
    """A flat JSON object as a list, since a student may be shown it with no model to put it into words."""
    try:
        record = json.loads(text[:MOST_CHARACTERS])
    except (ValueError, RecursionError):
        return text
    if not isinstance(record, dict) or any(isinstance(value, dict | list) for value in record.values()):
        return text
    return "\n".join(f"- {key}: {value}" for key, value in record.items() if value is not None)


def _printable(text: str, most: int) -> str:
    kept = "".join(each if each.isprintable() or each == "\n" else " " for each in text.strip()[:most])
    return f"{kept.rpartition(' ')[0] or kept} …" if len(text.strip()) > most else kept


def _is_web_page(url: str) -> bool:
    return url.startswith(("https://", "http://")) and url.isprintable() and len(url) <= _MOST_ADDRESS_CHARACTERS
