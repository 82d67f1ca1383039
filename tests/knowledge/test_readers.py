import pytest

from knowledge.readers import read_file
from knowledge.readers.limits import MAX_MEGABYTES, MAX_PAGES, MAX_TEXT_MEGABYTES
from knowledge.readers.source import tidy
from knowledge.sections import Refused, full_text
from tests.knowledge.material import write, write_pdf

LONG = " ".join(["Overhead is shared among all the products that the factory makes in a year."] * 5)


def blocks(path):
    return [block.text for section in read_file(path) for block in section.blocks]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ["año", "¡Sí!", "¿Qué? ¿Cómo?", "La función “café” — 5 €", "Usa coding: utf-8, señor"])
def test_short_spanish_survives_each_encoding(tmp_path, encoding, text):
    (tmp_path / "a.txt").write_bytes(text.encode(encoding))

    assert blocks(tmp_path / "a.txt") == [text]


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_wrapped_text_becomes_paragraphs_and_lists(tmp_path, newline):
    lines = ["Notes", "", "A fixed cost stays the same whatever", "Maple Street bakes.", " ", "- rent", "- insurance"]
    (tmp_path / "NOTES.TXT").write_bytes(newline.join(lines).encode())

    assert blocks(tmp_path / "NOTES.TXT") == [
        "Notes",
        "A fixed cost stays the same whatever Maple Street bakes.",
        "- rent\n- insurance",
    ]


def test_ligatures_and_invisible_characters_are_undone_but_powers_stay():
    assert tidy("\x1b[32mpro\ufb01t\x1b[0m over\xadhead\x00 e\u0301 x²") == "profit overhead é x²"


def test_markdown_sections_know_their_headings(tmp_path):
    path = write(tmp_path / "a.md", "---\ntitle: Draft\n---\n# Costs\n## Fixed\nRent.\n## Variable\nFlour.")

    sections = read_file(path)

    assert (sections[-1].headings, sections[-1].locator) == (("Costs", "Variable"), "Variable")
    assert full_text(sections) == "Costs\n\nFixed\n\nRent.\n\nVariable\n\nFlour."


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("A **fixed** [cost](http://a.test) &amp; `x`", "A fixed cost & `x`"),
        (r"Area \(2*x*y\) of List<String> if a<b", r"Area \(2*x*y\) of List<String> if a<b"),
        ("Seen <!-- the answer is 4 --> <b>text</b>", "Seen text"),
        ("<div>Seen<!-- unseen --><script>unseen()</script></div>", "Seen"),
        ("```python\n# not a heading\nif x:\n    y()\n```", "```python\n# not a heading\nif x:\n    y()\n```"),
        ("3) Count\n   * notes\n4) Sign", "3. Count\n   - notes\n4. Sign"),
        ("a|b\n-|-\n1|2", "| a | b |\n| --- | --- |\n| 1 | 2 |"),
    ],
)
def test_markdown_stays_readable(tmp_path, source, expected):
    assert blocks(write(tmp_path / "a.md", source)) == [expected]


def test_a_pdf_keeps_pages_headings_and_paragraphs(tmp_path):
    path = write_pdf(tmp_path / "a.pdf", ["# Costs", LONG, LONG, "1"], ["## Rates", "Divide by the hours.", "Page 2"])

    assert [(s.locator, s.headings, [block.text for block in s.blocks]) for s in read_file(path) if s.blocks] == [
        ("p. 1", ("Costs",), [LONG, LONG]),
        ("p. 2", ("Costs", "Rates"), ["Divide by the hours."]),
    ]


def test_a_pdf_mends_hyphenation_but_not_compounds(tmp_path):
    path = write_pdf(tmp_path / "a.pdf", ["The break-even point needs the contri-\nbution margin at the break-\neven."])

    assert blocks(path) == ["The break-even point needs the contribution margin at the break-even."]


def test_a_sentence_is_not_cut_by_a_page_end_or_a_running_header(tmp_path):
    pages = [["ACC101", "Rent is fixed."], ["ACC101", "Flour is a"], ["ACC101", "variable cost. So is milk."]]

    assert blocks(write_pdf(tmp_path / "a.pdf", *pages)) == [
        "ACC101",
        "Rent is fixed.",
        "Flour is a variable cost.",
        "So is milk.",
    ]


def test_a_locked_pdf_opens_only_with_its_password(tmp_path):
    path = write_pdf(tmp_path / "a.pdf", ["Rent is fixed."], password="sesame")

    assert full_text(read_file(path, "sesame")) == "Rent is fixed."
    with pytest.raises(Refused, match="locked; give its password"):
        read_file(path)
    with pytest.raises(Refused, match="password is wrong"):
        read_file(path, "barley")


def test_a_pdf_without_text_or_with_too_many_pages_is_refused(tmp_path):
    with pytest.raises(Refused, match="no text"):
        read_file(write_pdf(tmp_path / "scan.pdf", []))
    with pytest.raises(Refused, match="more than 2000 pages"):
        read_file(write_pdf(tmp_path / "long.pdf", *[[]] * (MAX_PAGES + 1)))


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.md", b"", "is empty"),
        ("a.md", b" \n\n# Only a title\n", "no text"),
        ("a.pdf", b"%PDF-1.7 broken", "damaged"),
        ("a.txt", bytes(range(256)) * 4, "damaged"),
        ("a.xyz", b"text", "unknown type"),
    ],
)
def test_a_useless_file_is_refused_with_the_cause(tmp_path, name, data, cause):
    (tmp_path / name).write_bytes(data)

    with pytest.raises(Refused, match=cause):
        read_file(tmp_path / name)


@pytest.mark.parametrize(("name", "megabytes"), [("a.pdf", MAX_MEGABYTES), ("a.txt", MAX_TEXT_MEGABYTES)])
def test_an_oversized_file_is_refused(tmp_path, name, megabytes):
    with (tmp_path / name).open("wb") as file:
        file.truncate(megabytes * 1_000_000 + 1)

    with pytest.raises(Refused, match=f"than {megabytes} MB"):
        read_file(tmp_path / name)
