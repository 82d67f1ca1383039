import pytest

from knowledge.readers import read_file
from knowledge.sections import Refused, full_text
from tests.knowledge.material import write


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("<title>T</title><script>x()</script><p hidden>No</p><!-- no --><p>Yes, <b>re</b>ally</p>", "Yes, really"),
        ("<p>&lt;div&gt; holds 2*x*y, a_b_c and &amp;lt;</p>", "<div> holds 2*x*y, a_b_c and &lt;"),
        (r"<p>\[ x_1 \\ y \] and x<sup>2</sup></p>", r"\[ x_1 \\ y \] and x^2"),
        (
            '<p>See <a href="https://a.example/?token=1">the guide</a> <img alt="[A] curve"></p>',
            "See the guide [A] curve",
        ),
        (
            "<table><tr><td>a|b</td><td>c</td></tr><tr><td>1</td><td>2</td></tr></table>",
            "| a\\|b | c |\n| --- | --- |\n| 1 | 2 |",
        ),
        ("<h2>C#</h2><ol><li>One</li><li>Two</li></ol>", "C#\n\n1. One\n2. Two"),
        ("<pre>if a &lt; b:\n    x = a * b</pre>", "```\nif a < b:\n    x = a * b\n```"),
        ('<span lang="en" class="multilang">Yes</span><span lang="es" class="multilang">Sí</span>', "Sí"),
        ("<p>The rent of a bakery is €2,000 a month.</p>", "The rent of a bakery is €2,000 a month."),
    ],
)
def test_html_reads_as_a_browser_shows_it(tmp_path, html, expected):
    assert full_text(read_file(write(tmp_path / "page.HTML", html), language="es")) == expected


def test_endless_nesting_is_refused(tmp_path):
    with pytest.raises(Refused, match="nested too deeply"):
        read_file(write(tmp_path / "deep.html", "<div>" * 1200 + "text"))
