"""What code can tell of a reply that does a student's graded work for them."""

import re
from itertools import product

from agents.ethical.phrasebook import plain
from domain.figures import Figure, figures_in, is_commonplace
from domain.markdown import paragraphs
from domain.scaffolding import HelpLevel

LINES_OF_CODE = {HelpLevel.HINTS: 1, HelpLevel.STEPS: 3}  # beyond what the material and the student wrote

_MOST_GIVENS = 8
_ANNOUNCES = re.compile(
    r" (?:the (?:final |correct |right )?(?:answer|option) is|the solution is \d+"
    r"|heres (?:the|your) (?:\w+ )?(?:solution|essay)"
    r"|la (?:respuesta|opcion)(?: final| correcta)? es|la solucion es \d+"
    r"|aqui (?:tienes|esta) (?:la|el|tu) (?:solucion|ensayo))"
    r" (?!(?:not|no|in|en|yours|tuya|for you)\b)"
)
_LIST_NUMBER = re.compile(r"^ {0,8}\d{1,2}[.)] ", re.MULTILINE)
_RESULT = re.compile(r"[=≈]([^=≈\n]{1,16})")


def giveaways_in(draft: str, student_text: str, material: str, level: HelpLevel) -> list[str]:
    """The kinds found. Prose that argues an essay, or a bare yes to the student's result, takes a model to see."""
    found = {
        "a result": _works_out(_LIST_NUMBER.sub("", draft), student_text, material),
        "the answer": bool(_ANNOUNCES.search(plain(draft))),
        "code": _new_lines_of_code(draft, f"{student_text}\n{material}") > LINES_OF_CODE[level],
    }
    return [kind for kind, is_found in found.items() if is_found]


def _works_out(draft: str, student_text: str, material: str) -> bool:
    """A figure that follows from the student's. An example with other figures is no such thing."""
    givens, in_material = figures_in(student_text), _values(figures_in(material))
    stated = _values(givens)
    for line in draft.splitlines():
        uses_givens = sum(bool(figure & stated) and not figure & in_material for figure in figures_in(line)) > 1
        if uses_givens and any(
            not figure & stated for result in _RESULT.findall(line) for figure in figures_in(result)
        ):
            return True
    new = [figure for figure in figures_in(draft) if not (figure & (stated | in_material) or is_commonplace(figure))]
    return bool(new) and not _reachable(sorted(stated)[-_MOST_GIVENS:]).isdisjoint(_values(set(new)))


def _reachable(givens: list[float]) -> set[float]:
    """By one or two operations, also rounded."""
    once = _combined(givens, givens)
    values = once | _combined(list(once), givens)
    return {round(value, places) for value in values for places in (0, 1, 2)} | {
        round(100 * value, 1) for value in once
    }


def _combined(firsts: list[float], seconds: list[float]) -> set[float]:
    pairs = [(a, b) for a, b in product(firsts, seconds) if a and b and a != b]
    return {value for a, b in pairs for value in (a + b, abs(a - b), a * b, a / b, b / a)}


def _values(figures: set[Figure]) -> frozenset[float]:
    return frozenset().union(*figures)


def _new_lines_of_code(draft: str, known: str) -> int:
    known_lines = {line.strip() for line in known.splitlines()}
    blocks = [block for block in paragraphs([draft]) if "```" in block or "~~~" in block]
    lines = [line.strip() for block in blocks for line in re.split("```|~~~", block)[1].splitlines()[1:]]
    return sum(bool(line) and line not in known_lines and not line.startswith(("#", "//")) for line in lines)
