import io

import docx
import pptx
import pytest
from docx.oxml import parse_xml
from msoffcrypto.format.ooxml import OOXMLFile
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE

from knowledge.sections import Refused
from tests.knowledge.readers.files import Read, needs_tesseract, picture_of, saved

EQUATION = """<oMath xmlns="http://schemas.openxmlformats.org/officeDocument/2006/math"><r><t>q=</t></r><f>
<num><sSup><e><r><t>F</t></r></e><sup><r><t>2</t></r></sup></sSup></num><den><r><t>p-v</t></r></den></f></oMath>"""


def add_slide(deck, title, body="", layout=1):
    slide = deck.slides.add_slide(deck.slide_layouts[layout])
    slide.shapes.title.text = title
    if body:
        slide.placeholders[1].text = body
    return slide


def test_a_word_file_keeps_its_structure_and_equations_but_not_what_is_hidden():
    document = docx.Document()
    document.add_heading("Costs", 1)
    paragraph = document.add_paragraph("Break even at ")
    paragraph._p.append(parse_xml(EQUATION))
    paragraph.add_run("The answer is 4.").font.hidden = True
    document.add_comment(paragraph.runs[0], "Too easy?")
    document.add_paragraph().add_run("Rates").bold = True
    table = document.add_table(3, 2)
    for row, column, text in [(0, 0, "Kind"), (0, 1, "Item"), (1, 1, "Rent"), (2, 1, "Tax")]:
        table.cell(row, column).text = text
    table.cell(1, 0).merge(table.cell(2, 0)).text = "Fixed"
    document.add_picture(io.BytesIO(saved(picture_of("Chart"), "PNG")))

    read = Read("a.docx", saved(document))

    assert read.by("headings") == [
        (("Costs",), "Break even at q=(F^2)/(p-v)"),
        (("Costs", "Rates"), "| Kind | Item |\n| --- | --- |\n| Fixed | Rent |\n| Fixed | Tax |"),
    ]
    assert read.notes.omissions == ["Pictures without a description are not read: 1."]
    assert read.notes.author == ""


def test_slides_keep_their_numbers_and_notes_and_hidden_ones_stay_out():
    deck = pptx.Presentation()
    add_slide(deck, "Costs", "Rent\nFlour").notes_slide.notes_text_frame.text = "Rent does not vary."
    add_slide(deck, "Solutions", "Four.").element.set("show", "0")
    last = add_slide(deck, "Sales", layout=5)
    last.shapes.add_group_shape().shapes.add_textbox(0, 0, 9, 9).text = "Sales rose."
    data = CategoryChartData()
    data.categories = ["May"]
    data.add_series("Loaves", [1])
    last.shapes.add_chart(XL_CHART_TYPE.LINE, 0, 0, 9, 9, data)

    read = Read("a.pptx", saved(deck))

    assert read.by("locator") == [
        ("slide 1", "- Rent\n- Flour\nRent does not vary."),
        ("slide 3", "Sales rose.\n- Loaves\n- May"),
    ]
    assert read.notes.omissions == ["Slide 2: hidden."]


def test_a_shape_with_an_equation_is_read():
    deck = pptx.Presentation()
    shape = add_slide(deck, "Punto muerto", "Es ").placeholders[1].element
    shape.xpath(".//a:p")[0].append(parse_xml(f'<m xmlns="urn:a14">{EQUATION}</m>'))
    both = parse_xml('<AlternateContent xmlns="urn:mc"><Choice/><Fallback/></AlternateContent>')
    shape.addnext(both)
    both[0].append(shape)

    assert Read("a.pptx", saved(deck), language="es").by("locator") == [("diapositiva 1", "Es q=(F^2)/(p-v)")]


@needs_tesseract("eng")
def test_a_slide_that_is_only_a_picture_is_scanned_or_named():
    deck = pptx.Presentation()
    for text in ("Rent is a fixed cost.", ""):
        add_slide(deck, "Costs", layout=5).shapes.add_picture(io.BytesIO(saved(picture_of(text), "PNG")), 0, 0)

    read = Read("a.pptx", saved(deck))

    assert read.by("locator") == [("slide 1", "Rent is a fixed cost.")]
    assert read.notes.omissions == ["Slide 2: a picture in which OCR found no text."]


def test_a_locked_office_file_opens_only_with_its_password():
    document, locked = docx.Document(), io.BytesIO()
    document.add_paragraph("Rent is fixed.")
    OOXMLFile(io.BytesIO(saved(document))).encrypt("sesame", locked)

    assert Read("a.docx", locked.getvalue(), password="sesame").text == "Rent is fixed."
    with pytest.raises(Refused, match="locked; give its password"):
        Read("a.docx", locked.getvalue())
    with pytest.raises(Refused, match="password is wrong"):
        Read("a.docx", locked.getvalue(), password="barley")
