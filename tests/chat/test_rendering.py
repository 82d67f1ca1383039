import re
from html import escape, unescape
from html.parser import HTMLParser

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from chat.rendering import LONGEST_FORMULA, LONGEST_HIGHLIGHTED_CODE, render_reply
from domain import markdown

SQUARE = "<msup><mi>x</mi><mn>2</mn></msup>"


def text_of(html):
    return unescape(re.sub(r"<[^>]*>", "", html)).strip()


def tags_of(html):
    tags = []
    parser = HTMLParser()
    parser.handle_starttag = lambda name, attributes: tags.append((name, dict(attributes)))
    parser.feed(html)
    return tags


@pytest.mark.parametrize("formula", ["$x^2$", r"\(x^2\)", r"\( x^2 \)", "$ x^2 $"])
def test_inline_mathematics_renders(formula):
    assert render_reply(f"So {formula}, then.") == f"<p>So <math>{SQUARE}</math>, then.</p>\n"


@pytest.mark.parametrize("formula", ["$$x^2$$", r"\[x^2\]", "$$\nx^2\n$$", "\\[\r\nx^2\r\n\\]"])
@pytest.mark.parametrize("place", ["{}", "So {} follows.", "So:\n{}\nThen.", "1. So: {}"])
def test_display_mathematics_renders(formula, place):
    assert f'<math display="block">{SQUARE}</math>' in render_reply(place.format(formula))


@pytest.mark.parametrize("reply", ["So:\n$$\na\n=\nb\n- c\n$$", "- So:\n  \\[\n  a\n  =\n  b\n  - c\n  \\]"])
def test_the_lines_of_a_formula_are_not_read_as_markdown(reply):
    assert "<mi>a</mi><mo>=</mo><mi>b</mi><mo>−</mo><mi>c</mi>" in render_reply(reply)


@pytest.mark.parametrize("formula", [r"$$\frac{$30}{5} = 60% + x$$", r"\(\frac{\$30}{5} = 60\% + x\)"])
def test_a_formula_keeps_its_dollars_and_percentages(formula):
    assert text_of(render_reply(formula)) == "$305=60%+x"


@pytest.mark.parametrize("formula", [r"$$a = 1 \\ b = 2$$", r"\[\begin{aligned} a &= 1 \\[2pt] b &= 2 \end{aligned}\]"])
def test_a_formula_keeps_its_rows(formula):
    assert render_reply(formula).count("<mtr>") == 2


@pytest.mark.parametrize(
    "formula",
    [
        r"\(\nosuchcommand{<b>}\)",
        r"$\def\a{\a\a}\a$",
        "$" + "{" * (LONGEST_FORMULA - 2) + "$",
        "$" + "{" * 20_000 + "$",
    ],
    ids=["unknown", "macro", "deepest", "too long"],
)
def test_a_formula_that_cannot_be_converted_is_shown_as_written(formula):
    assert render_reply(f"So {formula}") == f"<p>So {escape(formula)}</p>\n"


@pytest.mark.parametrize(
    "text",
    [
        "It costs $5 and sells for $10.",
        "($3,000 + $2,000) ÷ $2.50 = 2,000 loaves",
        "From $5-$10, or $4/$8.",
        "Cuesta 5$ o 10$, entre 5 $ y 10 $.",
        "US$5 or CA$7",
        "Cost ($) and price ($)",
        "$5 here and 10$ there",
        "Use $HOME/$USER or $A$1:$B$2.",
        "If a<b and b>c then a<c.",
        "2*3*4 and x**2 + y**2",
        "<script>alert(1)</script> <img src=x onerror=alert(1)>",
    ],
)
def test_prices_arithmetic_and_raw_html_stay_text(text):
    html = render_reply(text)

    assert tags_of(html) == [("p", {})]
    assert text_of(html) == text


@pytest.mark.parametrize("title", ["Notes [draft]", "[2024-25] Budgets", "Loops [week_2]"])
def test_an_escaped_title_is_not_a_formula(title):
    assert text_of(render_reply(markdown.bullets([title]))) == title


@pytest.mark.parametrize("wrapper", ["`{}`", "For $5, run `{}`", "```\n{}\n```", "```python\n{}\n```", "    {}"])
def test_code_is_left_alone(wrapper):
    code = r'a$ = "$x^2$ \(y\) \[z^2\] $$w$$" if a<b else "\n"'

    html = render_reply(wrapper.format(code))

    assert "<math" not in html
    assert text_of(html).endswith(code)


def test_emphasis_still_works_inside_a_word():
    assert "<strong>F</strong>irst" in render_reply("**F**irst in")


@pytest.mark.parametrize("language", ["python", "Python", "py"])
def test_code_is_highlighted_with_classes(language):
    assert '<span class="k">return</span>' in render_reply(f"```{language}\nreturn 1\n```")


@pytest.mark.parametrize(
    ("language", "code"), [("nosuch", "a < b"), ("python", "a < b\n" * LONGEST_HIGHLIGHTED_CODE), ("c", "a" * 1000)]
)
def test_unknown_or_very_long_code_stays_plain(language, code):
    html = render_reply(f"```{language}\n{code}\n```")

    assert [name for name, _ in tags_of(html)] == ["pre", "code"]
    assert text_of(html) == code.strip()


def test_a_table_is_aligned_by_classes():
    assert '<td class="align-right">$4</td>' in render_reply("| Item | Cost |\n|---|--:|\n| Flour | $4 |")


def test_a_link_opens_outside_the_frame():
    link = {"href": "https://example.edu/a", "target": "_blank", "rel": "noopener noreferrer"}

    assert ("a", link) in tags_of(render_reply("[Notes](https://example.edu/a)"))


@pytest.mark.parametrize("address", ["javascript:alert(1)", "data:image/png;base64,AA", "/admin/", "//example.edu"])
def test_only_full_web_and_contact_addresses_become_links(address):
    assert tags_of(render_reply(f"[Notes]({address})")) == [("p", {})]


def test_an_image_leaves_only_its_description():
    assert render_reply("![A <chart>](https://example.edu/a.png)") == "<p>A &lt;chart&gt;</p>\n"


PIECES = [
    *("$", "$$", r"\(", r"\)", r"\[", r"\]", "{", "}", "&", r"\\", "x^2", r"\text{", r"\color{red}", r"\boxed"),
    *(r"\begin{cases}", r"\end{cases}", r"$\text{<img src=x>}$", r"$$\begin{array}{l|r}a&b\end{array}$$"),
    *(
        "<script>",
        '" onclick="',
        "`",
        "```",
        "```html\n",
        "\n",
        " ",
        "![",
        "[",
        "](https://example.edu)",
        "|a|\n|-:|\n",
    ),
]


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_no_reply_can_run_load_or_style_anything(reply):
    for name, attributes in tags_of(render_reply(reply)):
        assert name not in ("script", "img", "style")
        assert not [attribute for attribute in attributes if attribute.startswith(("on", "style", "src", "id"))]
