"""Glossaries: Moodle's XML export, and a spreadsheet of terms and definitions saved as CSV or TSV."""

import csv
import io
import re
from statistics import median
from typing import NamedTuple

from domain.text import fold
from knowledge.readers.archives import parse_xml
from knowledge.readers.limits import check_text
from knowledge.readers.moodle_text import field, formatted, name_in
from knowledge.readers.question_banks import IS_QUESTION_BANK
from knowledge.readers.source import SourceFile, one_line
from knowledge.sections import Block, Refused, Section, entry_of

_SEPARATORS = "\t;,|"
_TERM = re.compile(
    r"(?:key |glossary )?(?:term|termino|concept|concepto|word|palabra|keyword|entry|entrada)s?(?: clave)?"
)
_DEFINITION = re.compile(r"(?:definition|definicion|meaning|significado|description|descripcion|explanation)(?:e?s)?")
_ANSWER = re.compile(r"(?:correct |right )?(?:answer|respuesta)s?(?: correctas?)?")
_HTML = re.compile(r"</(?:p|b|i|em|strong|span|div|li)>|<br ?/?>")
_ROWS_ABOVE_HEADER = 20
_NOT_A_GLOSSARY = "is not a glossary; a spreadsheet needs columns headed “term” and “definition”"


class Row(NamedTuple):
    line: int
    cells: list[str]


class Layout(NamedTuple):
    separator: str
    first_line: int
    term: int
    definition: int
    width: int


def read_moodle_xml(source: SourceFile) -> list[Section]:
    root = parse_xml(source.decoded().lstrip())
    if root.tag == "quiz":
        raise Refused(IS_QUESTION_BANK)
    if root.tag != "GLOSSARY":
        raise Refused("is XML, but not a glossary exported from Moodle")
    title = name_in(root, "INFO/NAME", source.language)
    entries = [
        entry_of(term, formatted(field(entry, "DEFINITION"), field(entry, "FORMAT"), source.language))
        for entry in root.iter("ENTRY")
        if (term := name_in(entry, "CONCEPT", source.language))
    ]
    return [Section((), (title,)), *entries] if title else entries


def read_spreadsheet(source: SourceFile) -> list[Section]:
    check_text(len(source.data))
    text = "\n".join(line.rstrip(" ") for line in source.decoded().splitlines())
    tables = {separator: _rows(text, separator, strict=False) for separator in _SEPARATORS}
    layouts = [find(rows, separator) for find in (_headed, _bare) for separator, rows in tables.items()]
    layout = next(filter(None, layouts), None)
    if layout is None:
        raise Refused(_NOT_A_GLOSSARY)
    entries, incomplete = [], []
    for row in _rows(text, layout.separator, strict=True):
        if row.line >= layout.first_line:
            term, definition = _entry(row, layout)
            if term and definition:
                is_html = _HTML.search(definition)
                sections = formatted(definition, "", source.language) if is_html else [Section((Block(definition),))]
                entries.append(entry_of(term, sections))
            else:
                incomplete.append(row.line)
    source.notes.omit("Line", incomplete, "no term or no definition")
    return entries


def _rows(text: str, separator: str, *, strict: bool) -> list[Row]:
    """Those that are not empty. Reading is lenient while the separator is still a guess."""
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=strict)
    rows, line = [], 1
    try:
        for cells in reader:
            if "".join(cells).strip():
                rows.append(Row(line, cells))
            line = reader.line_num + 1
    except csv.Error as error:
        if strict:
            raise Refused(f"has a stray or unclosed quotation mark in line {line}") from error
    return rows


def _headed(rows: list[Row], separator: str) -> Layout | None:
    for row in rows[:_ROWS_ABOVE_HEADER]:
        names = [" ".join(re.findall(r"[^\W_]+", fold(cell.partition("(")[0]))) for cell in row.cells]
        term, definition, answer = (
            next((column for column, name in enumerate(names) if pattern.fullmatch(name)), None)
            for pattern in (_TERM, _DEFINITION, _ANSWER)
        )
        if term is not None and definition is not None:
            return Layout(separator, row.line + 1, term, definition, len(names))
        if answer is not None and len(names) > 1 and row is rows[0]:
            raise Refused(IS_QUESTION_BANK)
    return None


def _bare(rows: list[Row], separator: str) -> Layout | None:
    """Without a header, only two columns of short names and longer phrases are taken for a glossary."""
    filled = [(row, tuple(column for column, cell in enumerate(row.cells) if cell.strip())) for row in rows]
    pairs = [(row, columns) for row, columns in filled if len(columns) > 1]
    shapes = {columns for _, columns in pairs}
    if len(shapes) != 1 or len(pairs) < 0.6 * len(rows) or len(columns := shapes.pop()) != 2:
        return None
    terms, definitions = ([row.cells[column] for row, _ in pairs] for column in columns)
    are_names = all(
        len(term.split()) <= 8 and re.search(r"[^\W\d]", term) and not re.search("[?@]", term) for term in terms
    )
    lengths = [len(definition.split()) for definition in definitions]
    if are_names and lengths[0] >= 3 and median(lengths) >= 3:  # a short first one is the header of something else
        return Layout(separator, pairs[0][0].line, columns[0], columns[1], columns[1] + 1)
    return None


def _entry(row: Row, layout: Layout) -> tuple[str, str]:
    cells = row.cells + [""] * (layout.width - len(row.cells))
    surplus = [cell for cell in cells[layout.width :] if cell.strip()]
    if surplus and layout.definition != layout.width - 1:
        raise Refused(f"has more cells than columns in line {row.line}; put its definition in quotation marks")
    # Whoever types the file leaves the commas of a definition unquoted.
    return one_line(cells[layout.term]), one_line(f"{layout.separator} ".join([cells[layout.definition], *surplus]))
