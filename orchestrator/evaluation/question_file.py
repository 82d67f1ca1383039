"""Reading a teacher's questions: a spreadsheet's CSV, JSON lines, or plain text with one a line."""

import csv
import io
import json
import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from pathlib import PurePath

from domain.text import words
from knowledge.readers.source import SourceFile
from knowledge.sections import Refused
from orchestrator.evaluation.report import EvaluationFailed, distinct

MAX_BYTES = 5_000_000
MAX_QUESTIONS = 5000
MAX_CHARACTERS = 4000

_NAMES = {
    "question": "question, questions, question text, query, pregunta, preguntas, enunciado",
    "sources": "source, sources, expected source, expected sources, section, sections, doc, document, documents, file, "
    "files, fuente, fuentes, fuente esperada, fuentes esperadas, seccion, secciones, documento, documentos, archivo",
    "answer": "answer, answers, reference, reference answer, expected answer, correct answer, respuesta, respuestas, "
    "respuesta de referencia, respuesta esperada, respuesta correcta",
}
_FIELD_NAMED = {name.replace(" ", ""): meaning for meaning, names in _NAMES.items() for name in names.split(", ")}
_NO_SEPARATOR = "\x1f"  # a sheet of one column is saved with none, and its commas may be left unquoted
_SEPARATORS = (_NO_SEPARATOR, ",", ";", "\t", "|")
_TITLE_ROWS = 20
_WORKBOOK_MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")

Cells = list[tuple[str, object]]  # a row's values, each under its column's name


@dataclass(frozen=True)
class OwnQuestion:
    line: int
    text: str
    sources: list[str]
    answer: str


@dataclass(frozen=True)
class QuestionFile:
    name: str
    questions: list[OwnQuestion] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)  # one for each row that was left out


class _BadRow(Exception):
    pass


def read_questions(name: str, data: bytes) -> QuestionFile:
    """Raises `EvaluationFailed` for a file that cannot be read, or has no question."""
    file = QuestionFile(name)
    try:
        for line, row in _rows(name, _text(data)):
            try:
                file.questions.append(_question(line, row))
            except _BadRow as cause:
                file.problems.append(f"line {line} {cause}")
            if len(file.questions) + len(file.problems) > MAX_QUESTIONS:
                raise Refused(f"has more than {MAX_QUESTIONS:,} rows; split it")
        if not file.questions:
            raise Refused(": ".join(["has no questions", *file.problems[:1]]))
    except Refused as cause:
        raise EvaluationFailed(f"{name} {cause}.") from None
    return file


def _text(data: bytes) -> str:
    if data.startswith(_WORKBOOK_MARKS):
        raise Refused("is a workbook or an Office document; save it as CSV or plain text")
    if len(data) > MAX_BYTES:
        raise Refused(f"is larger than {MAX_BYTES // 1_000_000} MB; split it")
    return SourceFile(data).text()


def _rows(name: str, text: str) -> Iterable[tuple[int, Cells | _BadRow]]:
    lines = [(number, line) for number, line in enumerate(text.split("\n"), start=1) if line.strip()]
    suffix = PurePath(name).suffix.lower()
    if suffix in (".jsonl", ".ndjson", ".json") or text.lstrip().startswith("{"):
        if text.lstrip().startswith("["):
            raise Refused('is one JSON list; write one object a line, such as {"question": "..."}')
        return ((number, _json_cells(line)) for number, line in lines)
    headers = [found for separator in _SEPARATORS if (found := _header(lines, separator))]
    if headers:
        return _table(text, *max(headers, key=lambda header: len(header[2])))
    if suffix not in (".csv", ".tsv"):
        return ((number, [("question", line)]) for number, line in lines)
    # Without a header, nothing tells a second column from a question's own comma.
    if any(len(_split(line, separator)) > 1 for _, line in lines for separator in _SEPARATORS):
        raise Refused('has no column named "question"; add a header row, such as question,source,answer')
    return _table(text, 0, _NO_SEPARATOR, ["question"])


def _header(lines: list[tuple[int, str]], separator: str) -> tuple[int, str, list[str]] | None:
    """Its line, separator and cells. The widest wins, as a title above it may read "Questions" too."""
    rows = [(number, separator, _split(line, separator)) for number, line in lines[:_TITLE_ROWS]]
    # Below a question, a lone "Questions" heads a part of a list, and what stands above it is no title.
    first_asked = next((number for number, line in lines if "?" in line), math.inf)
    headers = [row for row in rows if "question" in map(_field, row[2]) and (len(row[2]) > 1 or row[0] < first_asked)]
    return max(headers, key=lambda header: sum(map(bool, header[2])), default=None)


def _split(line: str, separator: str) -> list[str]:
    return next(csv.reader([line[:MAX_CHARACTERS]], delimiter=separator, skipinitialspace=True))


def _table(text: str, header_line: int, separator: str, header: list[str]) -> Iterator[tuple[int, Cells | _BadRow]]:
    body = islice(io.StringIO(text), header_line, None)
    reader = csv.reader(body, delimiter=separator, skipinitialspace=True, strict=True)
    line = header_line + 1
    try:
        for cells in reader:
            if any(cell.strip() for cell in cells[len(header) :]):
                yield line, _BadRow(f"has more cells than the header; put quotes around text that holds {separator!r}")
            elif any(cell.strip() for cell in cells) and cells != header:
                yield line, list(zip(header, cells, strict=False))
            line = header_line + reader.line_num + 1
    except csv.Error:
        raise Refused(f"has a quotation mark on line {line} that does not close at the end of its cell") from None


def _json_cells(line: str) -> Cells | _BadRow:
    try:
        row = json.loads(line)
    except (ValueError, RecursionError):
        return _BadRow("is not JSON")
    return list(row.items()) if isinstance(row, dict) else _BadRow("is not a JSON object")


def _field(column: str) -> str | None:
    """What a column holds, whatever its case, accents and remarks: "Expected_Source (optional)"."""
    name = column.partition("(")[0] if column.rstrip().endswith(")") else column
    return _FIELD_NAMED.get("".join(words(name.replace("_", " "))))


def _question(line: int, row: Cells | _BadRow) -> OwnQuestion:
    if isinstance(row, _BadRow):
        raise row
    values: dict[str, list[str]] = {meaning: [] for meaning in _NAMES}
    for column, value in row:
        if meaning := _field(column):
            values[meaning] += filter(None, (_plain(column, item) for item in _items(value)))
    text = " ".join(next(iter(values["question"]), "").split())
    if not any(character.isalpha() for character in text):
        raise _BadRow("has no question")
    if len(text) > MAX_CHARACTERS:
        raise _BadRow(f"has a question of more than {MAX_CHARACTERS:,} characters")
    return OwnQuestion(line, text, distinct(values["sources"]), " ".join(" ".join(values["answer"]).split()))


def _items(value: object) -> list[object]:
    return value if isinstance(value, list) else [value]


def _plain(column: str, value: object) -> str:
    if isinstance(value, dict | list):
        raise _BadRow(f"has something other than text under {column!r}")
    return "" if value is None else str(value).encode(errors="replace").decode().strip()
