import textwrap

import pytest

from ela.doctor.services import check_tesseract
from knowledge.readers import ocr
from knowledge.sections import Refused
from tests.knowledge.readers.files import Read, mixed_pdf, needs_tesseract, new_pdf, picture_of, saved

LEFT = "A fixed cost stays the same in total when the output of the firm changes, as long as it keeps within the range \
that the plant was built to serve in a normal year."
RIGHT = "Variable costs rise and fall with every unit that is made, so that twice the loaves will need twice the flour \
and about twice the hours in front of an oven."


@pytest.mark.parametrize(
    "order", [lambda x, y: (x, y), lambda x, y: (y, x), lambda x, y: (-x, y)], ids=["down", "across", "right first"]
)
def test_columns_are_read_one_after_the_other_however_they_were_drawn(order):
    pdf = new_pdf()
    columns = {20: textwrap.wrap(LEFT, 42), 110: textwrap.wrap(RIGHT, 42)}
    lines = [(x, 20 + 5 * row, line) for x, column in columns.items() for row, line in enumerate(column)]
    for x, y, line in sorted(lines, key=lambda line: order(*line[:2])):
        pdf.text(x, y, line)

    read = Read("a.pdf", pdf.output())

    assert " ".join(read.text.split()) == f"{LEFT} {RIGHT}"
    assert read.sections[0].anchor == "page=1"


def test_a_table_keeps_its_empty_and_wrapped_cells():
    rows = [
        ["Account", "Note", "Debit", "Credit"],
        ["Rent", "Paid each month whatever the output may be", "2,000", ""],
        ["Cash", "Bank", "", "2,000"],
        ["Flour", "Weekly", "40", ""],
    ]
    pdf = new_pdf()
    pdf.multi_cell(0, 6, "The entries follow.", new_x="LEFT")
    with pdf.table(rows, text_align="LEFT", v_align="T", line_height=5, padding=2):
        pass
    pdf.cell(0, 10, "That is all.")

    table = [f"| {' | '.join(row)} |" for row in (rows[0], ["---"] * 4, *rows[1:])]
    assert Read("a.pdf", pdf.output()).text.splitlines() == ["The entries follow.", "", *table, "", "That is all."]


@pytest.mark.parametrize(("creator", "author"), [("LaTeX with hyperref", "Ana Ruiz"), ("Microsoft Word", "")])
def test_an_author_is_taken_only_where_one_was_written_on_purpose(creator, author):
    pdf = new_pdf()
    pdf.text(20, 20, "Rent is fixed.")
    pdf.set_creator(creator)
    pdf.set_author("Ana Ruiz")

    assert Read("a.pdf", pdf.output()).notes.author == author


@needs_tesseract("eng")
def test_only_the_scanned_pages_of_a_pdf_go_through_ocr():
    read = Read("a.pdf", mixed_pdf())

    assert read.by("locator") == [
        ("p. 1", "Rent is a fixed cost."),
        ("p. 3", "Flour is a variable cost of the bakery."),
    ]
    assert (read.progress, read.notes.omissions) == (["OCR of page 3 (1 of 1)"], [])


def test_without_tesseract_scans_are_reported(monkeypatch):
    monkeypatch.setenv("PATH", "")

    read = Read("a.pdf", mixed_pdf())

    assert read.text == "Rent is a fixed cost."
    assert read.notes.omissions == ["Page 3: a scan or picture, and Tesseract is not installed."]
    with pytest.raises(Refused, match=r"has no text.*Tesseract is not installed"):
        Read("a.png", saved(picture_of("Rent."), "PNG"))


@needs_tesseract("eng")
def test_pictures_are_read_whether_transparent_turned_or_many():
    text = "Rent is a fixed cost."
    transparent = saved(picture_of(text, "RGBA", (0, 0, 0, 0)), "PNG")
    turned = picture_of(text).rotate(90, expand=True)
    (exif := turned.getexif())[0x0112] = 6
    pages = Read("a.tif", saved(picture_of(""), "TIFF", save_all=True, append_images=[picture_of(text)]))

    assert Read("a.png", transparent).text == Read("a.JPG", saved(turned, "JPEG", exif=exif)).text == text
    assert pages.by("locator") == [("p. 2", text)]
    assert pages.notes.omissions == ["Page 1: a picture in which OCR found no text."]


@needs_tesseract("eng", "spa", "fra")
@pytest.mark.parametrize(
    ("text", "passes"),
    [
        (LEFT, [["spa", "eng"]]),
        ("Le loyer de la boulangerie reste le même quand la production change. " * 2, [["spa", "eng"], ["fra"]]),
    ],
)
def test_a_page_in_a_third_language_is_read_again_in_that_one(monkeypatch, text, passes):
    asked = []
    monkeypatch.setattr(ocr, "_read", lambda page, models: asked.append(models) or [text])

    ocr.paragraphs_in(picture_of(""), "es")

    assert asked == passes


def test_a_program_keeps_its_lines_and_indentation():
    pdf = new_pdf()
    pdf.text(20, 20, "This doubles a number:")
    pdf.set_font("Courier", size=10)
    pdf.text(20, 26, "def double(x):")
    pdf.text(20 + pdf.get_string_width("    "), 31, "return 2 * x")

    assert Read("a.pdf", pdf.output()).text == "This doubles a number:\n\n```\ndef double(x):\n    return 2 * x\n```"


@pytest.mark.parametrize(
    ("models", "level", "text"),
    [((), "warning", "not installed"), (("eng",), "warning", "lacks spa"), (("eng", "spa"), "ok", "eng, spa")],
)
def test_the_doctor_says_what_tesseract_can_read(monkeypatch, models, level, text):
    monkeypatch.setattr(ocr, "languages", lambda: models)

    [finding] = check_tesseract()

    assert finding.level == level
    assert text in finding.text
