import json

import pytest

from knowledge.sections import Refused
from tests.knowledge.readers.files import Read

ENTRIES = [("Coste fijo", "No cambia, aunque suba la producción"), ("Margen", "Precio menos coste variable")]
ROLLING = """WEBVTT
Kind: captions

00:01:15.000 --> 00:01:17.000 align:start
\x20
a<00:01:15.500><c> fixed</c><c> cost</c>

00:01:17.000 --> 00:01:17.010
a fixed cost
\x20

00:01:17.010 --> 00:01:19.000
a fixed cost
stays the

00:01:19.000 --> 00:01:21.000
stays the same

NOTE cut here

01:02:03.000 --> 01:02:05.000
<v Ana Ruiz>Is a &lt; b?</v> <v.loud Ben>Yes.
"""


def test_captions_keep_times_and_speakers_and_say_a_rolling_line_once():
    read = Read("a.vtt", ROLLING)

    assert read.by("locator") == [("1:15", "a fixed cost stays the same"), ("1:02:03", "Ana Ruiz: Is a < b? Ben: Yes.")]
    assert [section.anchor for section in read.sections] == ["t=75", "t=3723"]


def test_a_long_talk_is_cut_at_sentences_and_a_damaged_cue_is_counted():
    cue = "{0}\r\n00:00:{0:02},000 --> 00:00:{0:02},900\r\n"
    cue += "Ana: <i>Batch {0} of the bread costs more than the last.</i>\r\n\r\n"
    text = "\r\n" + "".join(map(cue.format, range(1, 11))) + "11\r\n00:xx --> 00:12\r\nLost.\r\n"

    read = Read("a.srt", text.encode("utf-16"))

    assert [(time, said[:12], said.count("Ana")) for time, said in read.by("locator")] == [
        ("0:01", "Ana: Batch 1", 1),
        ("0:08", "Ana: Batch 8", 1),
    ]
    assert read.notes.omissions == ["Captions that are empty or have a damaged time: 1."]


def test_a_notebook_gives_text_code_and_output_but_no_solution():
    outputs = [{"output_type": "stream", "name": "stdout", "text": ["4\n"]}, {"data": {"image/png": "AAAA"}}]
    cells = [
        {"cell_type": "markdown", "source": ["# Sums\n", "Add them."]},
        {"cell_type": "code", "source": "# add\nprint(2 + 2)", "outputs": outputs},
        {"cell_type": "code", "source": "### BEGIN SOLUTION\nx = 4"},
        {"cell_type": "markdown", "source": "It is 4.", "metadata": {"tags": ["remove_cell"]}},
    ]

    read = Read("a.ipynb", json.dumps({"cells": cells, "metadata": {"language_info": {"name": "python"}}}))

    assert read.by("locator") == [("Sums", "Add them.\n```python\n# add\nprint(2 + 2)\n```\n```\n4\n```")]
    assert read.notes.omissions == ["Cells 3-4: hidden, or marked as a solution."]


@pytest.mark.parametrize(
    "text",
    [
        'term,definition\n{0},"{1}"\n{2},{3}\n',
        "term,definition\n{0},{1}\n{2},{3}",
        "sep=;\r\nTÉRMINO;Definición\r\n{0};{1}\r\n;\r\n{2};{3}\r\n",
        "Glosario;;;\r;;;\r;Significado ;Tema;Concepto\r;{1};1;{0}\r;{3};2;{2}\r",
        "\tTerm\tDefinition (short)\n\t{0}\t{1}\n\t{2}\t<p>{3}</p>\n",
        "{0}\t{1}\n{2}\t{3}\n",
        '"{0}", "{1}"\n"{2}", "{3}"\n',
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16"])
def test_a_glossary_reads_the_same_however_a_spreadsheet_saved_it(text, encoding):
    assert Read("a.csv", text.format(*ENTRIES[0], *ENTRIES[1]).encode(encoding)).by("term") == ENTRIES


def test_moodles_glossary_export_keeps_the_courses_language():
    span = '&lt;span lang="{}" class="multilang"&gt;{}&lt;/span&gt;'
    spans = span.format("en", "Margin") + span.format("es", "Margen")
    xml = f"""<?xml version="1.0" encoding="UTF-8"?><GLOSSARY><INFO><NAME>Términos</NAME><ENTRIES>
    <ENTRY><CONCEPT>{spans}</CONCEPT><DEFINITION>&lt;p&gt;Precio menos coste variable&lt;/p&gt;</DEFINITION>
    <FORMAT>1</FORMAT></ENTRY></ENTRIES></INFO></GLOSSARY>"""

    assert Read("a.xml", xml, language="es").by("term") == ENTRIES[1:]


def test_html_gives_anchors_and_the_terms_of_a_definition_list():
    html = """<meta name="citation_author" content="Ruiz, Ana"><meta name="citation_date" content="2019/03/01">
    <h2 id="key_terms é">Terms</h2><dl><dt>Rent:<dd>A fixed cost.<dd>Paid monthly.<dt>Why?<dd>It is agreed.</dl>
    <p>After.<section id="next"><h2>Next</h2><p>More."""

    read = Read("a.html", html)

    assert read.by("term") == [
        ("Rent", "A fixed cost.\nPaid monthly."),
        ("", "It is agreed."),
        ("", "After."),
        ("", "More."),
    ]
    assert [(each.headings, each.anchor) for each in read.sections[2:]] == [
        (("Terms",), "key_terms%20%C3%A9"),
        (("Next",), "next"),
    ]
    assert (read.notes.author, read.notes.year) == ("Ruiz, Ana", 2019)


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("<table><tr><td>a<tr><td>1<td>2</table>", "| a |  |\n| --- | --- |\n| 1 | 2 |"),
        ("<table><tr><td>Menu<td><h1>Costs</h1><p>Rent.<tr><td>a<td>b</table>", "Menu\n\nCosts\n\nRent.\n\na\n\nb"),
        ("<details><summary>Hint</summary>Divide.</details>", "Hint\n\nDivide."),
        ("<p>x" * 1500, "\n\n".join("x" * 1500)),
        ("<html><body><p>One</p></body></html><p>Two</p>", "One\n\nTwo"),
    ],
    ids=range(5),
)
def test_html_as_people_type_it_loses_nothing(html, expected):
    assert Read("a.html", html).text == expected


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.gift", "Rent is fixed.{T}"),
        ("a.txt", "$CATEGORY: top\n\nExplain rent.{}"),
        ("a.txt", "Which is fixed? {\n=Rent\n~Flour\n}\n\nRent is fixed. {TRUE}"),
        ("a.txt", "Which is fixed?\nA. Rent\nB. Flour\nANSWER: A"),
        ("a.xml", '<?xml version="1.0"?><quiz><question type="truefalse"/></quiz>'),
        ("a.csv", "Pregunta;Respuesta correcta\nQué es fijo;El alquiler del local"),
    ],
)
def test_a_question_bank_is_refused(name, text):
    with pytest.raises(Refused, match="question bank"):
        Read(name, text)


def test_braces_in_notes_are_not_taken_for_questions():
    assert Read("a.txt", "The transpose is A^{T}\n\nA set: {1, 2}").text.endswith("{1, 2}")
