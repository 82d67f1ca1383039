"""Reading a table of answers: CSV, plain or gzipped, with its rows in any order."""

import csv
import gzip
import io
import re
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from domain.text import fold
from knowledge.readers.source import SourceFile
from knowledge.sections import Refused
from learners.tracing.answers import Answer

MAX_BYTES = 50_000_000
TITLE_ROWS = 20
_GZIP, _WORKBOOKS = b"\x1f\x8b", (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_NAMES = {
    "learner": "learner learnerid student studentid user userid",
    "order": "order orderid",
    "skill": "skill skillid skillname concept conceptid",
    "correct": "correct iscorrect",
    "item": "item itemid problem problemid question questionid",
}
_COLUMN_NAMED = {name: column for column, names in _NAMES.items() for name in names.split()}
_REQUIRED = ("learner", "order", "skill", "correct")
_MARKS = dict.fromkeys(["1", "true", "yes", "verdadero", "si"], 1.0) | dict.fromkeys(["0", "false", "no", "falso"], 0.0)
_WHOLE_NUMBER = re.compile(r"(-?[1-9]\d{0,2}(?:[.,'’\s]\d{3}){1,5}|-?\d{1,18})(?:[.,]0+)?")  # 1005, 1,005, 1005.0


class TableError(Exception):
    """One line that names the file and the cause."""


class Row(NamedTuple):
    learner: str
    order: int
    line: int
    answer: Answer


def read_table(path: Path) -> list[Row]:
    """In the file's order."""
    try:
        rows = list(_rows(_text(path)))
        if not rows:
            raise Refused("has no answers")
        lines: dict[tuple[str, int], int] = {}
        for row in rows:
            if (first := lines.setdefault((row.learner, row.order), row.line)) != row.line:
                raise Refused(f"gives one learner the order {row.order} twice, on lines {first} and {row.line}")
    except Refused as cause:
        raise TableError(f"{path} {cause}.") from None
    return rows


def by_learner(rows: Iterable[Row]) -> dict[str, list[Row]]:
    """Each learner's rows, oldest first."""
    found = defaultdict(list)
    for row in sorted(rows):
        found[row.learner].append(row)
    return dict(found)


def _text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = (gzip.GzipFile(fileobj=file) if file.peek().startswith(_GZIP) else file).read(MAX_BYTES + 1)
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise Refused("is a damaged gzip file") from None
    except OSError as error:
        raise Refused(f"cannot be read: {error.strerror}") from None
    if data.startswith(_WORKBOOKS):
        raise Refused("is a workbook or a zip file; save it as CSV")
    if len(data) > MAX_BYTES:
        raise Refused(f"holds more than {MAX_BYTES // 1_000_000} MB; keep fewer learners")
    return SourceFile(data).decoded().replace("\ufeff", "").rstrip("\x1a")


def _rows(text: str) -> Iterator[Row]:
    lines = io.StringIO(text, newline=None)
    header_line, separator, columns = _header(list(islice(lines, TITLE_ROWS)))
    lines.seek(0)
    reader = csv.reader(islice(lines, header_line, None), delimiter=separator, skipinitialspace=True, strict=True)
    for name in _NAMES:
        if columns.count(name) > 1:
            raise Refused(f"has two columns that could be {name!r}; rename one")
    line = header_line
    try:
        for cells in reader:
            line = header_line + reader.line_num
            if any(cell.strip() for cell in cells[len(columns) :]):
                raise Refused(f"has more cells on line {line} than in its header; quote what holds {separator!r}")
            values = {column: _value(cell) for column, cell in zip(columns, cells, strict=False) if column}
            is_header_again = _column(values.get("correct", "")) == "correct"
            if any(values.values()) and not is_header_again:
                yield _row(line, values)
    except csv.Error:
        raise Refused(f"has a quotation mark after line {line} that does not close at the end of its cell") from None


def _header(lines: list[str]) -> tuple[int, str, list[str]]:
    """Its line, its separator, and what each column holds."""
    readings = [
        (number, separator, [_column(cell) for cell in next(csv.reader([line[:10_000]], delimiter=separator))])
        for number, line in enumerate(lines, start=1)
        for separator in ",;\t|"
    ]
    best = max(readings, key=lambda reading: len(set(_REQUIRED) & set(reading[2])), default=(0, "", []))
    if missing := [name for name in _REQUIRED if name not in best[2]]:
        raise Refused(f"has no column named {missing[0]!r}; the header should read {','.join(_NAMES)}")
    return best


@lru_cache(maxsize=64)
def _column(name: str) -> str:
    return _COLUMN_NAMED.get("".join(filter(str.isalnum, fold(name))), "")


@lru_cache(maxsize=4096)
def _value(cell: str) -> str:
    """The same however a spreadsheet wrote it, so that two files agree on their ids."""
    text = " ".join(cell.split())
    number = _WHOLE_NUMBER.fullmatch(text)
    return str(int(re.sub(r"[^-\d]", "", number[1]))) if number else text


def _row(line: int, values: dict[str, str]) -> Row:
    for name in _REQUIRED:
        if not values.get(name):
            raise Refused(f"has no {name!r} on line {line}")
    if not _WHOLE_NUMBER.fullmatch(values["order"]):
        raise Refused(f"has {values['order'][:40]!r} under 'order' on line {line}; write a whole number")
    if (score := _MARKS.get(fold(values["correct"]))) is None:
        raise Refused(f"has {values['correct'][:40]!r} under 'correct' on line {line}; write 0 or 1")
    answer = Answer((fold(values["skill"]),), fold(values.get("item", "")), score)
    return Row(values["learner"], int(values["order"]), line, answer)
