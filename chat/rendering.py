"""A reply's Markdown as HTML that is safe to insert into a page."""

from markdown_it import MarkdownIt

# Raw HTML stays text, and an image would make the student's browser call another host.
_markdown = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"]).disable("image")


def render_reply(markdown: str) -> str:
    return str(_markdown.render(markdown))
