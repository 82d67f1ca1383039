"""Which parts of a passage assert something that another source could dispute."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile

from domain.claims import Statement, is_about_course, read, with_subjects
from domain.text import fold
from knowledge.sentences import sentences

_CODE = re.compile(r"^```.*?(?:^```|\Z)", re.MULTILINE | re.DOTALL)
_PICTURE = re.compile(r"\[Imagen?:[^\]]*\]?")
_ITEM_MARK = re.compile(r"^(?:[-*+>]|\d{1,3}[.)]|[a-z][.)]) ")
_FORMULA = re.compile(r"[=≈≤≥<>∼~√∑^×÷]|\\[a-z(\[]|___|\d ?\+ ?\d|\d \* \d")
_ROW_OF_FIGURES = re.compile(r"\d%?[,;]? [-$€£(]{0,2}\d[\d.,]{0,20}%?[,;] [-$€£(]{0,2}\d")
_QUOTED = re.compile(r'(?:^|: )["“«]')
_SUPPOSES = re.compile(
    r"\b(?:suppose|assum(?:e|ing)|imagine|for (?:example|instance)|(?:this|our|the \w+) (?:example|case|scenario)"
    r"|lets (?:say|look|use|consider)|supon(?:ga|gamos|iendo)?|imagin[ae]|(?:por|el|del) ejemplo"
    r"|este (?:ejemplo|caso|problema)|true or false|verdadero o falso|misconception|myth|common (?:mistake|error)"
    r"|mito|error (?:comun|frecuente))\b|^(?:answer|solution|decision|conclusion|respuesta|solucion):"
)
_EXAMPLE_HEADING = re.compile(r"\b(?:examples?|case study|ejemplos?|caso practico)\b|^(?:solutions?|solucion(?:es)?)$")
_SUMS = re.compile(r"= ?[-–$€£(]{0,2}\d")


def without_pictures(texts: Iterable[str]) -> Iterator[str]:
    """A document's passages without the descriptions of pictures, which may run on from one passage to the next."""
    is_open = False
    for text in texts:
        whole = f"[Image:{text}" if is_open else text
        is_open = whole.rfind("[Image") > whole.rfind("]")
        yield _PICTURE.sub("", whole)


def claims_in(text: str, headings: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Each claim after the sentence that holds it. Questions, formulas, tables, code and suppositions make none."""
    if _EXAMPLE_HEADING.search(fold(" ".join(headings[-1:]))):
        return
    said = list(_sentences(text))
    asserted = set(takewhile(lambda sentence: not _SUPPOSES.search(fold(sentence)), said))
    # Beside a supposition or a calculation, figures are the data of an exercise.
    is_exercise = len(asserted) < len(set(said)) or bool(_SUMS.search(text))
    for sentence, claim in with_subjects(filter(_is_statement, said), headings):
        statement = read(claim)
        if is_about_course(statement):
            is_claim = sentence in asserted or not _SUPPOSES.search(fold(sentence))
        else:
            is_general = sentence in asserted and not (is_exercise and statement.values)
            is_claim = is_general and _stands_alone(statement, is_whole=claim == sentence)
        if is_claim:
            yield sentence, claim


def _sentences(text: str) -> Iterator[str]:
    for line in _CODE.sub("", text).splitlines():
        if not line.lstrip().startswith("|"):
            yield from sentences(_ITEM_MARK.sub("", line.strip()))


def _is_statement(sentence: str) -> bool:
    is_prose = not any(pattern.search(sentence) for pattern in (_FORMULA, _ROW_OF_FIGURES, _QUOTED))
    return is_prose and not sentence.endswith(":") and "?" not in sentence


def _stands_alone(statement: Statement, *, is_whole: bool) -> bool:
    """One word names a subject in "The fee is $50", but inside a longer sentence it leans on the rest."""
    words = [concept for concept in statement.concepts if len(concept) > 1]
    return not statement.points_back and len(words) + (is_whole and bool(statement.values)) >= 2
