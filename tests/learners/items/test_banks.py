from pathlib import Path

import pytest

from chat.rendering import render_reply
from domain.exercises import mark, read_response
from domain.vocabulary import Language
from knowledge.sections import Refused
from learners.items.banks import read_bank

EXPORTS = Path(__file__).with_name("exports")
MARKS = {
    "ACC201": {
        "Fixed cost example": {"rent": 1, "flour": 0},
        "Indirect costs": {"factory rent and supervisor salary": 1, "factory rent": 0.5, "factory rent, wood": 0},
        "Break-even units": {"500 units": 1, "501": 0},
        "Overhead rate": {"18,05 €": 1, "18.2": 0},
        "Name the margin": {"Contribution": 1, "gross": 0.5},
        "Fixed cost per unit": {"false": 1, "true": 0},
    },
    "PY101": {
        "Tipo de input": {"str": 1, "int": 0},
        "Suma de range": {"10": 1, "15": 0},
        "Definir función": {"DEF": 1, "fun": 0},
        "Cadenas": {"verdadero": 1, "falso": 0},
    },
}


def read(text):
    return read_bank(text.encode(), Language.ENGLISH)


def marked(text, *messages):
    exercise = read(text).entries[0].question.exercise
    return [mark(exercise, read_response(exercise, message)) for message in messages]


def scores(text, *messages):
    return [marking.score for marking in marked(text, *messages)]


def xml(kind, inside="", stem="Which?"):
    text = f'<questiontext format="html"><text><![CDATA[{stem}]]></text></questiontext>'
    return f'<quiz><question type="{kind}"><name><text>Q</text></name>{text}{inside}</question></quiz>'


def answer(text, fraction=100):
    return f'<answer fraction="{fraction}"><text>{text}</text></answer>'


@pytest.mark.parametrize("code", MARKS)
def test_moodles_exports_are_marked_as_moodle_would(code):
    from_xml, from_gift = (
        read((EXPORTS / f"questions_{code}.{kind}").read_text("utf-8")) for kind in ("xml", "gift.txt")
    )
    exercises = {entry.name: entry.question.exercise for entry in from_xml.entries}

    assert from_xml == from_gift
    assert {entry.category for entry in from_xml.entries} == {f"Default for {code}"}
    assert {
        name: {typed: mark(exercise, read_response(exercise, typed)).score for typed in MARKS[code][name]}
        for name, exercise in exercises.items()
    } == MARKS[code]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("path", sorted(EXPORTS.iterdir()), ids=lambda path: path.name)
def test_a_bank_saved_on_windows_reads_the_same(path, encoding):
    text = path.read_text("utf-8").replace("−", "-")

    assert read_bank(text.replace("\n", "\r\n").encode(encoding), Language.ENGLISH) == read(text)


def test_gift_as_people_type_it():
    assert scores("Pi?{#3..3.5}", "3", "3,5", "3.6") == [1, 1, 0]
    assert scores("Year?{#=1492:0 =%50%1492:2 ~#No.}", "1492", "1494", "1500") == [1, 0.5, 0]
    assert scores("Half?{#0,5}", "1/2") == [1]
    assert scores(r"Which sign?{=\=\= =\{\}}", "==", "{}", "=") == [1, 1, 0]
    assert scores("Thirds{~%33.33333%x ~%33.33333%y ~%33.33333%z ~w}", "x, y, z") == [1]
    assert scores("Match{=1 -> one =2 -> two = -> three}", "1: one, 2: three") == [0.5]
    assert [each.feedback for each in marked("So?{t#Wrong.#Right.}", "false", "true")] == ["Wrong.", "Right."]
    [slip] = marked("Sum?{\n=four\n~five#No, 2+2=4 and 2 + 3 = 5\n}", "five")
    assert (slip.score, slip.feedback) == (0, "No, 2+2=4 and 2 + 3 = 5")
    [entry] = read("// note\n$CATEGORY: $course$/top/A/B\nRent is {=fixed ~variable}\nwhen a<b.").entries
    assert (entry.category, entry.question.exercise.stem) == ("A/B", r"Rent is _____ when a\<b.")


def test_the_settings_of_moodle_xml_are_kept():
    pairs = "".join(
        f"<subquestion><text>{a}</text><answer><text>{b}</text></answer></subquestion>" for a, b in ("xp", "yq")
    )
    units = "<units><unit><multiplier>1000</multiplier><unit_name>g</unit_name></unit></units>"

    assert scores(xml("matching", pairs), "x: p, y: q", "x: q, y: p") == [1, 0]
    assert scores(xml("numerical", answer(2) + units), "2000 g", "2") == [1, 1]
    assert scores(xml("shortanswer", f"<usecase>1</usecase>{answer('Na')}"), "Na", "NA") == [1, 0]
    all_that_apply = xml("oumultiresponse", answer("p") + answer("q") + answer("r", 0))
    assert scores(all_that_apply, "p q", "p", "p q r") == [1, 0.5, 0.5]


def test_html_becomes_markdown_that_is_only_text_code_and_formulas():
    stem = (
        r'<p onclick="x()">Is <b>2*3*4</b> \(a_1 + b_2\), <code>a&lt;b</code> or &lt;i&gt;[x](y)?</p>'
        "<script>bad()</script>"
        '<a href="javascript:bad()">See</a><pre>if a:\n    b()</pre>'
    )

    shown = render_reply(read(xml("shortanswer", answer("x"), stem)).entries[0].question.exercise.stem)

    for part in ("<strong>2*3*4</strong>", "<msub>", "<code>a&lt;b</code>", "&lt;i&gt;[x](y)", "if a:\n    b()"):
        assert part in shown
    assert "bad" not in shown
    assert "<a" not in shown


def test_what_cannot_be_asked_is_listed_as_skipped():
    bank = read('::Essay::Discuss.{}\n\nJust a note.\n\n::Chart::[html]<img src\\="a.png">Is it up?{T}\n\nSo?{T}')

    assert len(bank.entries) == 1
    assert bank.skipped == [
        "line 1 (“Essay”): it is an essay",
        "line 3 (“Just a note.”): it is a description, with no answers",
        "line 5 (“Chart”): it needs a picture or another file",
    ]
    assert read(xml("cloze")).skipped == ["question 1 (“Q”): its type is cloze"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Fine{T}\n\n::Open::Which?{=a ~b", r"line 3 \(“Open”\): it needs one { and one }"),
        ("::One::A{T}\n::Two::B{F}", "“One”.*empty line between questions"),
        ("::Q::Which?{~a ~b}", "“Q”.*none of its answers"),
        ("::Q::Which?{~%50%a ~%20%b}", "“Q”.*70%"),
        ("::Q::Which?{~%50 a =b}", "“Q”.*two % signs"),
        ("::Q::How many?{#many}", "“Q”.*not a number"),
        ("::Q::How many?{#1,200}", "“Q”.*two ways"),
        ("::Q::So?{maybe}", "“Q”.*must begin with"),
        ("::Q::Match{=a -> b =c}", "“Q”.*needs ->"),
        ("::Q::{T}", "“Q”.*no text"),
        ("::Q So?{T}", "not closed"),
        (xml("multichoice", answer("a", "x") + answer("b")), "“Q”.*not a number"),
        (xml("truefalse", answer("true") + answer("false")), "“Q”.*exactly one"),
        (xml("numerical", answer("nan")), "“Q”.*not a number"),
        (xml("shortanswer", "<answer>"), "damaged.*“Q”"),
        ('<!DOCTYPE quiz [<!ENTITY a "b">]><quiz>&a;</quiz>', "entities"),
        ('<?xml version="1.0"?><GLOSSARY/>', "not a question bank"),
        ("Some notes.", "holds no questions"),
        pytest.param("So?{T}\n\n" * 5001, "more than 5000", id="too many"),
    ],
)
def test_a_malformed_bank_is_refused_with_the_question_at_fault(text, cause):
    with pytest.raises(Refused, match=cause):
        read(text)
