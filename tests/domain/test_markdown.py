import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from markdown_it.common.utils import escapeHtml

from domain.markdown import escape, paragraphs

CODE = "```python\nx = 1\n\n\ny = 2\n```"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("One.\n\n\nTwo\nlines.\n", ["One.", "Two\nlines."]),
        ("One.\r\n \r\nTwo.", ["One.", "Two."]),
        (f"Try:\n\n{CODE}\n\nDone.", ["Try:", CODE, "Done."]),
        ("````\n```\n\n```\n````\n\nDone.", ["````\n```\n\n```\n````", "Done."]),
        ("```x``` is inline.\n\nDone.", ["```x``` is inline.", "Done."]),
        ("```\nx = 1", ["```\nx = 1\n```"]),
        ("1. Step\n\n   More of it", ["1. Step", "   More of it"]),
    ],
)
def test_text_splits_into_paragraphs_however_it_arrives(text, expected):
    assert list(paragraphs([text])) == expected
    assert list(paragraphs(text)) == expected


def test_a_paragraph_is_given_before_the_next_piece_is_asked_for():
    pieces = iter(["One.\n\n", "Two."])

    assert next(paragraphs(pieces)) == "One."
    assert list(pieces) == ["Two."]


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(st.text("ab *_`[]()<>#&;!\\~|"))
def test_escaped_text_shows_as_typed(text):
    assert MarkdownIt().renderInline(escape(text)) == escapeHtml(" ".join(text.split()))
