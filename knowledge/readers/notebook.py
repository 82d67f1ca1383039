"""Jupyter notebooks, by way of Markdown: text, code and the start of what the code printed."""

import json
import re
from collections.abc import Iterator
from typing import Any

from knowledge.readers.limits import check_text
from knowledge.readers.markdown import markdown_sections
from knowledge.readers.source import SourceFile, tidy
from knowledge.sections import Refused, Section, code_of

_HIDING_TAGS = {"remove-cell", "remove-input", "solution"}
_SOLUTION = re.compile(r"BEGIN (?:SOLUTION|HIDDEN TESTS|MARK SCHEME)")  # nbgrader's and Otter's marks
_LONGEST_OUTPUT = 15  # lines

Json = dict[str, Any]


def read_notebook(source: SourceFile) -> list[Section]:
    try:
        notebook = json.loads(source.decoded())
    except json.JSONDecodeError as error:
        raise Refused(f"is damaged at line {error.lineno}: {error.msg}") from error
    if "worksheets" in notebook:
        raise Refused("is in a notebook format from before 2015; open and save it in Jupyter")
    metadata = notebook.get("metadata") or {}
    language = (metadata.get("language_info") or {}).get("name") or ""
    parts, hidden = [], []
    for number, cell in enumerate(notebook["cells"], start=1):
        if _is_hidden(cell) and not source.keeps_solutions:
            hidden.append(number)
        elif cell["cell_type"] == "code":
            parts += [_fenced(_text(cell.get("source")), language), *(_fenced(text) for text in _outputs(cell))]
        else:
            parts.append(_text(cell.get("source")))
    source.notes.omit("Cell", hidden, "hidden, or marked as a solution")
    markdown = "\n\n".join(parts)
    check_text(len(markdown))
    return markdown_sections(tidy(markdown))


def _is_hidden(cell: Json) -> bool:
    metadata = cell.get("metadata") or {}
    tags = {tag.replace("_", "-") for tag in metadata.get("tags") or []}
    is_solution = (metadata.get("nbgrader") or {}).get("solution") or _SOLUTION.search(_text(cell.get("source")))
    return bool(is_solution or tags & _HIDING_TAGS)


def _outputs(cell: Json) -> Iterator[str]:
    for output in cell.get("outputs") or []:
        if output.get("name") == "stdout" or output.get("output_type") == "execute_result":
            text = _text(output.get("text") or output.get("data", {}).get("text/plain"))
            yield "\n".join(line[:200] for line in text.splitlines()[:_LONGEST_OUTPUT])


def _fenced(code: str, language: str = "") -> str:
    code = tidy(code)  # which may bring backticks together
    fence = "`" * max(3, 1 + max(map(len, re.findall("`+", code)), default=0))
    return code_of(code, language, fence).text


def _text(lines: str | list[str] | None) -> str:
    return "".join(lines or "")
