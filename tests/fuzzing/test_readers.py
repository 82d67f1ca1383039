import csv
import html
import io
import json
import zipfile
from urllib.parse import quote

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from knowledge.readers.formats import DOCUMENTS, read_source
from knowledge.readers.scorm import read_scorm
from knowledge.readers.source import SourceFile, tidy
from knowledge.readers.tables import Cell, grid_of
from knowledge.sections import Kind, full_text
from moodle_client.text import plain_name, plain_text
from tests.fuzzing.inputs import (
    as_people_save_it,
    bytes_of,
    damaged,
    is_storable,
    jumbles,
    phrases,
    seeded,
    unless_refused,
)

texts = phrases(signs=[",", ";", "|", '"', "'", "&", "1<2", "50%"])
entries = st.lists(st.tuples(texts, texts), min_size=1, max_size=4)
MARKUP = ["<b>", "</p>", "<![", "<!", "<?", "&#0;", "&#xD800;", "&amp;", "&#", ">", '"', "x", "<br>"]


def read(suffix, data):
    return read_source(DOCUMENTS[suffix], SourceFile(data))


def spreadsheet_of(rows, separator=","):
    csv.writer(file := io.StringIO(), delimiter=separator, lineterminator="\n").writerows([("Term", "Meaning"), *rows])
    return file.getvalue()


def glossary_of(rows):
    entry = "<ENTRY>\n<CONCEPT>{}</CONCEPT><DEFINITION>{}</DEFINITION><FORMAT>1</FORMAT></ENTRY>\n"
    written = [entry.format(*(html.escape(html.escape(cell)) for cell in row)) for row in rows]
    return f"<GLOSSARY><INFO>\n{''.join(written)}</INFO></GLOSSARY>\n"


def captions_of(rows, suffix):
    times = "00:0{0}:00,000 --> 00:0{0}:05,000".replace(",", "." if suffix == ".vtt" else ",")
    cues = ["\n".join([str(n + 1), times.format(n), *map(html.escape, lines), ""]) for n, lines in enumerate(rows)]
    return "\n".join(["WEBVTT\n"] * (suffix == ".vtt") + cues)


def notebook_of(*cells):
    return json.dumps({"cells": cells}, indent=1, ensure_ascii=False)


WRITERS = {
    ".csv": spreadsheet_of,
    ".xml": glossary_of,
    ".vtt": lambda rows: captions_of(rows, ".vtt"),
    ".srt": lambda rows: captions_of(rows, ".srt"),
    ".ipynb": lambda rows: notebook_of(*({"cell_type": "markdown", "source": f"# {a}\n\n{b}"} for a, b in rows)),
}


@seeded(25)
@given(entries, st.sampled_from("\t;,|"))
def test_a_glossary_reads_back_as_it_was_written(rows, separator):
    for sections in read(".csv", spreadsheet_of(rows, separator).encode()), read(".xml", glossary_of(rows).encode()):
        assert [(section.term, section.blocks[0].text) for section in sections] == rows


@seeded(20)
@given(entries, st.sampled_from([".vtt", ".srt"]))
def test_captions_keep_every_word_at_its_time(rows, suffix):
    sections = read(suffix, captions_of(rows, suffix).encode())

    assert [(each.locator, each.blocks[0].text) for each in sections] == [
        (f"{minute}:00", " ".join(lines)) for minute, lines in enumerate(rows)
    ]


@pytest.mark.parametrize("suffix", WRITERS)
@seeded(6)
@given(entries)
def test_a_file_is_the_same_however_it_was_saved(suffix, rows):
    text = WRITERS[suffix](rows)

    for data in as_people_save_it(text):
        assert read(suffix, data) == read(suffix, text.encode())


@pytest.mark.parametrize("suffix", WRITERS)
@seeded(30)
@given(st.data())
def test_a_damaged_file_is_refused_or_can_be_stored(suffix, data):
    sound = WRITERS[suffix]([("Fixed cost", "It stays the same."), ("Margin", "Price less cost.")])
    text = data.draw(damaged(sound, *MARKUP, "\\u0000", "\\ud800", "&amp;#0;", "&amp;#xD800;"))

    sections = unless_refused(read, suffix, bytes_of(text)) or []

    assert is_storable(full_text(sections) + "".join(each.locator + each.term for each in sections))


@seeded(40)
@example("``\x00`", "cost")
@given(jumbles("`", "```", "~~~", "# title", "x = 1", "    ", "<!--", "-->"), texts)
def test_a_notebooks_code_stays_code_and_its_solutions_stay_out(code, prose):
    cells = [
        {"cell_type": "code", "source": f"first\n{code}\nlast".splitlines(keepends=True)},
        {"cell_type": "code", "source": "the key", "metadata": {"tags": ["solution"]}},
        {"cell_type": "markdown", "source": prose},
    ]

    sections = read(".ipynb", json.dumps({"cells": cells}).encode())

    program, paragraph = (block for section in sections for block in section.blocks)
    assert (program.kind, paragraph.kind) == (Kind.CODE, Kind.PROSE)
    assert program.text.split("\n")[1:-1] == tidy(f"first\n{code}\nlast").split("\n")


@seeded(15)
@given(st.lists(st.tuples(texts, phrases(), st.booleans()), min_size=1, max_size=4), st.sampled_from(["", "course/"]))
def test_a_scorm_package_gives_its_visible_pages_in_the_manifests_order(pages, folder):
    items = resources = ""
    with zipfile.ZipFile(file := io.BytesIO(), "w") as package:
        for number, (title, words, visible) in enumerate(pages):
            name = f"{words} {9 - number}.html"
            package.writestr(folder + name, f"<p>{words}</p>")
            items += (
                f'<item identifierref="r{number}" isvisible="{visible:d}"><title>{html.escape(title)}</title></item>'
            )
            resources = f'<resource identifier="r{number}" href="{quote(name)}"/>{resources}'
        lessons = f"<organizations><organization>{items}</organization></organizations>"
        package.writestr(
            f"{folder}imsmanifest.xml", f"<manifest>{lessons}<resources>{resources}</resources></manifest>"
        )

    sections = unless_refused(read_source, read_scorm, SourceFile(file.getvalue())) or []

    assert [(each.locator, each.blocks[0].text) for each in sections] == [page[:2] for page in pages if page[2]]


@seeded(40)
@given(st.lists(st.lists(st.tuples(st.integers(-1, 3), st.integers(-1, 3)), min_size=1, max_size=3), max_size=4))
def test_each_cell_of_a_table_stays_in_its_row_and_order_however_cells_are_merged(spans):
    rows = [[Cell(f"{y}.{x}", *span) for x, span in enumerate(row)] for y, row in enumerate(spans)]

    for y, (row, laid_out) in enumerate(zip(rows, grid_of(rows), strict=True)):
        assert [text for text in dict.fromkeys(laid_out) if text.startswith(f"{y}.")] == [cell.text for cell in row]


@seeded(25)
@given(st.lists(texts, min_size=1, max_size=3), texts, st.sampled_from(["es", "es_mx", "es-ES"]))
def test_moodles_text_loses_its_markup_and_its_other_language_and_nothing_else(lines, english, code):
    span = '<span class="multilang" lang="{}">{}</span>'
    both = [span.format("en", html.escape(english)) + span.format(code, html.escape(line)) for line in lines]

    assert plain_text("".join(f"<p>{line}</p>" for line in both), "es") == "\n".join(lines)
    assert (plain_name(both[0], "es"), plain_name(both[0], "fr")) == (lines[0], english)


@seeded(80)
@example("<![ a\x00")
@given(jumbles(*MARKUP, most=6))
def test_any_name_or_text_from_moodle_can_be_stored(markup):
    assert is_storable(plain_name(markup) + plain_text(markup))
    assert "\n" not in plain_name(markup)


@seeded(60)
@given(jumbles("e", "\u0301", "ﬁ", "\x1b[", "0m", "\x1c", "\x85", "\xad"))
def test_tidy_text_stays_as_it_is(text):
    assert tidy(tidy(text)).rstrip("\n") == tidy(text).rstrip("\n")
    assert is_storable(tidy(text))
