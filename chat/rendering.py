"""A reply's Markdown as HTML that is safe to insert into a page and needs no inline style."""

import re
from collections.abc import Sequence
from functools import cache
from html import escape

import nh3
import pygments
from markdown_it import MarkdownIt
from markdown_it.renderer import RendererHTML
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from math_core import LatexError, LatexToMathML
from pygments.formatters import HtmlFormatter
from pygments.lexer import Lexer
from pygments.lexers import get_all_lexers, get_lexer_by_name

# Lexers backtrack and the converter recurses, so anything longer is shown as it was written.
LONGEST_FORMULA = 1000
LONGEST_HIGHLIGHTED_CODE = 4000
LONGEST_HIGHLIGHTED_LINE = 200

_HIGHLIGHTED = re.compile(
    r"Bash|C|C#|C\+\+|CSS|Go|HTML|Java|JavaScript|JSON|Kotlin|Matlab|PHP|Python|Python console session"
    r"|Python Traceback|Rust|S|SQL|TypeScript|XML|YAML"
)
_ALIASES = {alias for name, aliases, *_ in get_all_lexers(False) if _HIGHLIGHTED.fullmatch(name) for alias in aliases}

# No formula runs past the next delimiter of its kind, which keeps the search linear, or into a code span.
_FORMULA = re.compile(
    r"""
      \$\$ (?P<display> (?: [^\\$`] | \\. | \$(?!\$) )++ ) \$\$
    | \\\[ (?P<bracketed> (?: [^\\`] | \\[^\[\]] )++ ) \\\]
    | \\\( (?P<inline> (?: [^\\`] | \\[^()] )++ ) \\\)
    | (?<![\w$]) \$ (?P<dollars> (?: [^\\$`\n] | \\. )++ ) \$ (?! (?!th\b)\w | \$ )
    """,
    re.VERBOSE | re.DOTALL,
)
_DISPLAY_DELIMITERS = {"$$": "$$", "\\[": "\\]"}
_PLAINLY_TEX = re.compile(r"\\[a-zA-Z]|\^|_\{")
_OPERATOR = re.compile(r"^\s|[=+]|(?<!\\)[_*<>]")
_TEXT_BETWEEN_PRICES = re.compile(r"^[\s)\]]|[\s(\[]$|^[\d.,]++\s++[^\W\d]{2}")
_TIMES_OR_POWER = re.compile(r"(?<=[^\W_])(?:\*(?=[^\W_])|\*\*(?=\d))")
_ALIGNED_CELL = re.compile(r'<(mtd|td|th)\b[^<>]*?style="[^"<>]*?text-align: ?(left|right|center)[^"<>]*"')

_latex = LatexToMathML(fancy_error=False, max_expansions=0)  # a macro can double its text at each step
_mathml = nh3.Cleaner(
    tags={
        *("math", "menclose", "mfrac", "mi", "mmultiscripts", "mn", "mo", "mover", "mpadded", "mphantom"),
        *("mprescripts", "mroot", "mrow", "mspace", "msqrt", "mstyle", "msub", "msubsup", "msup", "mtable"),
        *("mtd", "mtext", "mtr", "munder", "munderover"),
    },
    attributes={
        "*": {
            *("accent", "accentunder", "class", "display", "displaystyle", "form", "largeop", "linethickness"),
            *("lspace", "mathvariant", "maxsize", "minsize", "movablelimits", "notation", "rspace", "scriptlevel"),
            *("stretchy", "symmetric", "width"),
        }
    },
)


def render_reply(markdown: str) -> str:
    return _align_by_class(_markdown.render(markdown))


def _align_by_class(html: str) -> str:
    """The page's content security policy refuses the style attributes that both libraries write."""
    return _ALIGNED_CELL.sub(r'<\1 class="align-\2"', html)


def _is_mathematics(formula: re.Match[str]) -> bool:
    """Dollars also mark prices, and Markdown escapes square brackets with the same backslash."""
    if text := formula["dollars"]:
        evenly_padded = text[0] == text[-1] == " "
        return bool(_PLAINLY_TEX.search(text)) if evenly_padded else not _TEXT_BETWEEN_PRICES.search(text)
    if text := formula["bracketed"]:
        return bool(_PLAINLY_TEX.search(text) or _OPERATOR.search(text))
    return True


def _read_inline_formula(state: StateInline, silent: bool) -> bool:
    formula = _FORMULA.match(state.src, state.pos, state.posMax)
    if not formula or not _is_mathematics(formula):
        return False
    if not silent:
        state.push("formula", "math", 0).meta = {"formula": formula}
    state.pos = formula.end()
    return True


def _read_formula_block(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    """Read before other blocks, since a formula's line may look like a list item or a heading's underline."""
    start = state.bMarks[first] + state.tShift[first]
    opener = state.src[start : start + 2]
    if opener not in _DISPLAY_DELIMITERS or state.is_code_block(first):
        return False
    last, line = first, state.src[start + 2 : state.eMarks[first]]
    while _DISPLAY_DELIMITERS[opener] not in line:
        last += 1
        if opener in line or last >= end or state.isEmpty(last):
            return False
        line = state.src[state.bMarks[last] : state.eMarks[last]]
    formula = _FORMULA.fullmatch(state.getLines(first, last + 1, state.blkIndent, False).strip())
    if formula and not silent:
        state.push("formula", "math", 0).meta = {"formula": formula}
        state.line = last + 1
    return bool(formula)


def _read_operator(state: StateInline, silent: bool) -> bool:
    """Markdown would take the stars of 2*3*4 for emphasis, and show 234."""
    operator = _TIMES_OR_POWER.match(state.src, state.pos, state.posMax)
    if not operator:
        return False
    if not silent:
        state.pending += operator[0]
    state.pos = operator.end()
    return True


def _render_formula(renderer: RendererHTML, tokens: Sequence[Token], index: int, *_: object) -> str:
    formula: re.Match[str] = tokens[index].meta["formula"]
    if len(formula[0]) > LONGEST_FORMULA:
        return escape(formula[0])
    display = formula.lastgroup in ("display", "bracketed")
    # Writers mean "per cent" and "dollars", where TeX would drop the rest of the line or stop.
    latex = re.sub(r"(\\.)|[%$]", lambda found: found[1] or f"\\{found[0]}", formula[formula.lastindex or 0])
    if display and "\\\\" in latex and "\\begin" not in latex:
        latex = f"\\begin{{aligned}}{latex}\\end{{aligned}}"
    try:
        mathml = _mathml.clean(_align_by_class(_latex.convert_with_local_state(latex, displaystyle=display)))
    except LatexError:
        return escape(formula[0])
    return f'<span class="formula">{mathml}</span>' if display else mathml


def _render_link(renderer: RendererHTML, tokens: Sequence[Token], index: int, *_: object) -> str:
    return f'<a{renderer.renderAttrs(tokens[index])} target="_blank" rel="noopener noreferrer">'


def _render_image(renderer: RendererHTML, tokens: Sequence[Token], index: int, *_: object) -> str:
    """Only its description: an image would make the student's browser call another host."""
    return escape(tokens[index].content)


def _highlight(code: str, language: str, attributes: str) -> str:
    """Returning nothing leaves the code plain."""
    too_long = len(code) > LONGEST_HIGHLIGHTED_CODE or max(map(len, code.split("\n"))) > LONGEST_HIGHLIGHTED_LINE
    if too_long or language.lower() not in _ALIASES:
        return ""
    return pygments.highlight(code, _lexer(language.lower()), _code_formatter)


@cache
def _lexer(alias: str) -> Lexer:
    return get_lexer_by_name(alias, stripnl=False, startinline=True)


class _Markdown(MarkdownIt):
    def validateLink(self, url: str) -> bool:  # noqa: N802
        return url.lower().startswith(("https://", "http://", "mailto:", "tel:"))


_code_formatter = HtmlFormatter(nowrap=True)
_markdown = _Markdown("commonmark", {"html": False, "breaks": True, "highlight": _highlight})
_markdown.enable(["table", "strikethrough"])
_markdown.block.ruler.before("table", "formula", _read_formula_block, {"alt": ["paragraph"]})
_markdown.inline.ruler.before("escape", "formula", _read_inline_formula)
_markdown.inline.ruler.before("emphasis", "operator", _read_operator)
_markdown.add_render_rule("formula", _render_formula)
_markdown.add_render_rule("link_open", _render_link)
_markdown.add_render_rule("image", _render_image)
