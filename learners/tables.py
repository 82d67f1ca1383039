"""Reading CSV, plain or gzipped, however a spreadsheet saved it."""

import csv
import gzip
import io
import re
import zlib
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from itertools import islice
from pathlib import Path

from domain.text import fold
from knowledge.readers.source import SourceFile
from knowledge.sections import Refused

MAX_BYTES = 50_000_000
TITLE_ROWS = 20
WHOLE_NUMBER = re.compile(r"(-?[1-9]\d{0,2}(?:[.,'’\s]\d{3}){1,5}|-?\d{1,18})(?:[.,]0+)?")  # 1005, 1,005, 1005.0
_GZIP, _WORKBOOKS = b"\x1f\x8b", (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")

Columns = Mapping[str, str]  # each column's name, and its other names with spaces between
Cells = dict[str, str]


class TableError(Exception):
    """One line that names the file and the cause."""


@contextmanager
def blaming(path: Path) -> Iterator[None]:
    try:
        yield
    except Refused as cause:
        raise TableError(f"{path} {cause}.") from None


def read_rows(path: Path, columns: Columns, optional: Collection[str] = ()) -> Iterator[tuple[int, Cells]]:
    """The line and the cells of each row that holds something. Raises `Refused`."""
    named = {_bare(name): column for column, others in columns.items() for name in (column, *others.split())}
    required = [column for column in columns if column not in optional]
    lines = io.StringIO(_text(path), newline=None)
    header_line, separator, header = _header(list(islice(lines, TITLE_ROWS)), named, required)
    if missing := [column for column in required if column not in header]:
        raise Refused(f"has no column named {missing[0]!r}; the header should read {','.join(columns)}")
    if twice := [column for column in columns if header.count(column) > 1]:
        raise Refused(f"has two columns that could be {twice[0]!r}; rename one")
    lines.seek(0)
    reader = csv.reader(islice(lines, header_line, None), delimiter=separator, skipinitialspace=True, strict=True)
    line, blank = header_line, dict.fromkeys(columns, "")
    try:
        for row in reader:
            line = header_line + reader.line_num
            if any(cell.strip() for cell in row[len(header) :]):
                raise Refused(f"has more cells on line {line} than in its header; quote what holds {separator!r}")
            cells = blank | {
                column: " ".join(cell.split()) for column, cell in zip(header, row, strict=False) if column
            }
            is_header_again = all(named.get(_bare(cells[column])) == column for column in required)
            if any(cells.values()) and not is_header_again:
                yield line, cells
    except csv.Error:
        raise Refused(f"has a quotation mark after line {line} that does not close at the end of its cell") from None


@lru_cache(maxsize=4096)
def identifier(cell: str) -> str:
    """The same however a spreadsheet wrote it, so that two files agree on their ids."""
    number = WHOLE_NUMBER.fullmatch(cell)
    return str(int(re.sub(r"[^-\d]", "", number[1]))) if number else cell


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


def _header(lines: list[str], named: Mapping[str, str], required: list[str]) -> tuple[int, str, list[str]]:
    """Its line, its separator, and what each column holds."""
    readings = [
        (number, separator, [named.get(_bare(cell), "") for cell in cells])
        for number, line in enumerate(lines, start=1)
        for separator in ",;\t|"
        for cells in csv.reader([line[:10_000]], delimiter=separator)
    ]
    return max(readings, key=lambda reading: len(set(required) & set(reading[2])), default=(0, "", []))


@lru_cache(maxsize=4096)
def _bare(name: str) -> str:
    return "".join(filter(str.isalnum, fold(name)))
