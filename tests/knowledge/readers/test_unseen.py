import json

import pytest

from knowledge.readers import read_file
from knowledge.readers.markdown import markdown_sections
from knowledge.sections import full_text
from tests.knowledge.material import write


@pytest.mark.parametrize(
    "hidden",
    [
        "<div hidden>key</div>",
        "<DIV title='a>b' STYLE='color: red; DISPLAY: none'><div>key</div>key</DIV>",
        '<span style="display:none">key *key* `key` ![key](a.png) <span>key</span> key</span>',
        "<span hidden>key",
        "<span hidden>key\n\nkey</span>",
        "<b></b><script>key</script>",
        "<div hidden>\n\n# key\n\n- key\n\n| key |\n|---|\n| key |\n\n```\nkey </div>\n```\n\nkey\n\n</div>",
        "<!-- <div hidden> key -->",
        "<img hidden src='key.png'>",
    ],
)
def test_hidden_html_in_markdown_is_left_out(hidden):
    assert full_text(markdown_sections(f"# Costs\n\nBefore.\n\n{hidden}\n\nAfter.")) == "Costs\n\nBefore.\n\nAfter."


@pytest.mark.parametrize(
    "text",
    ["Write `<span hidden>a</span>` there.", "```html\n<div hidden>a</div>\n```", "The <title> element names a page."],
)
def test_code_and_talk_of_tags_stay(text):
    assert full_text(markdown_sections(text)) == text


def test_a_notebook_hides_it_in_markdown_cells_only(tmp_path):
    source = "Try <span hidden>key </span>it."
    notebook = json.dumps({"cells": [{"cell_type": kind, "source": source} for kind in ("markdown", "code")]})

    assert full_text(read_file(write(tmp_path / "a.ipynb", notebook))) == f"Try it.\n\n```\n{source}\n```"
