import re
from xml.sax.saxutils import escape

from hypothesis import given
from hypothesis import strategies as st

from domain.exercises.drafts import as_markdown
from domain.vocabulary import Language
from learners.items.banks import read_bank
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

texts = phrases(signs=["=", "~", "#", "{", "}", ":", "::", "\\", "->", "50%", "a<b", "R&D", "//", "####"])
questions = st.lists(st.tuples(texts, st.lists(texts, min_size=2, max_size=4, unique=True)), min_size=1, max_size=3)

GIFT_SIGNS = ["=", "~", "#", "%50%", "%-", "%", "->", "..", ":", "1", "2,5", "1e99", "*", "T", "a", "\\", "####"]
MARKUP = ["[html]", "[markdown]", "<b>", "</b>", "<![", "<!", "<sup>", "<table>", "&#0;", "&#xD800;", "&#", "::"]
XML = """<quiz><question type="numerical"><name><text>Rent</text></name>
<questiontext format="html"><text><![CDATA[<p>How much?</p>]]></text></questiontext>
<answer fraction="100"><text>4.5</text><tolerance>0.1</tolerance></answer>
<units><unit><multiplier>1</multiplier><unit_name>kg</unit_name></unit></units></question></quiz>"""


def gift_of(bank):
    def escaped(text):
        return re.sub(r"[\\:#={}~]", r"\\\g<0>", text)

    return "\n".join(
        f"::Q{number}::[plain]{escaped(stem)} {{\n=" + "\n~".join(map(escaped, options)) + "\n}\n"
        for number, (stem, options) in enumerate(bank)
    )


def xml_of(bank):
    def holder(tag, text, attributes=""):
        return f'<{tag} format="plain_text" {attributes}><text>{escape(text)}</text></{tag}>\n'

    written = [
        f'<question type="multichoice">\n{holder("name", f"Q{number}")}{holder("questiontext", stem)}'
        + "".join(holder("answer", text, f'fraction="{0 if place else 100}"') for place, text in enumerate(options))
        + "</question>\n"
        for number, (stem, options) in enumerate(bank)
    ]
    return f'<?xml version="1.0" encoding="UTF-8"?>\n<quiz>\n{"".join(written)}</quiz>\n'


def read(data):
    return read_bank(data, Language.ENGLISH)


@seeded(25)
@given(questions)
def test_a_bank_reads_back_as_it_was_written_in_either_format(bank):
    from_gift = read(gift_of(bank).encode())

    assert from_gift == read(xml_of(bank).encode())
    for entry, (stem, options) in zip(from_gift.entries, bank, strict=True):
        exercise = entry.question.exercise
        shown = {option.id: option.text for option in exercise.options}
        assert exercise.stem == as_markdown(stem)
        assert [(shown[answer.value], answer.credit) for answer in exercise.answers] == [
            (as_markdown(text), text == options[0]) for text in options
        ]


@seeded(10)
@given(questions, st.sampled_from([gift_of, xml_of]))
def test_a_bank_is_the_same_however_it_was_saved(bank, write):
    clean = read(write(bank).encode())

    for data in as_people_save_it(write(bank)):
        assert read(data) == clean


@seeded(100)
@given(
    st.builds("::{}::Why {} {{{}}}".format, jumbles(*MARKUP, most=2), jumbles(*MARKUP, most=3), jumbles(*GIFT_SIGNS))
    | st.builds("::{0}::[html]Why {0} {{=a{0} ~b#{0}}}".format, jumbles(*MARKUP, most=4))
    | damaged(XML, *MARKUP, "0", "-", "e9", "<text/>")
)
def test_any_bank_is_refused_or_can_be_stored(text):
    bank = unless_refused(read, bytes_of(text))

    for entry in bank.entries if bank else []:
        exercise = entry.question.exercise
        assert is_storable(entry.name + entry.category + entry.question.explanation)
        assert "\\u0000" not in exercise.model_dump_json()
        assert type(exercise).model_validate_json(exercise.model_dump_json()) == exercise
