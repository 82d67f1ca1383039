"""Which parts of a passage assert something that another source could dispute."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile

from domain.claims import Statement, is_about_course, read, with_subjects
from domain.text import fold
from knowledge.sentences import sentences

_CODE = re.compile(r"^```.*?(?:^```|\Z)", re.MULTILINE | re.DOTALL)
_PICTURE = re.compile(r"\[Imagen?:(?:\[[^\[\]]*\]|[^\]])*+(\])?")
_ITEM_MARK = re.compile(r"^(?:[-*+>]|\d{1,3}[.)]|[a-z][.)]) ")
_FORMULA = re.compile(r"[=≈≤≥<>∼~√∑^×÷]|\\[a-z(\[]|___|\d ?\+ ?\d|\d \* \d")
_FIGURE = r"[-$€£(]{0,2}\d"
_ROW_OF_FIGURES = re.compile(rf"\d%?[,;]? {_FIGURE}[\d.,]{{0,20}}%?[,;] {_FIGURE}|\d[.,]\d{{3}}[,;]? {_FIGURE}")
_QUOTED = re.compile(r'(?:^|: )["“«]')
_SUPPOSES = re.compile(
    r"\b(?:suppose|assum(?:e|ing)|imagine|(?:this|our|the \w+) (?:example|case|scenario)|lets (?:say|look|use|consider)"
    r"|supon(?:ga|gamos|iendo)?|imagin[ae]|(?:el|del) ejemplo|este (?:ejemplo|caso|problema))\b"
    r"|^(?:answer|solution|decision|conclusion|respuesta|solucion):"
)
_ILLUSTRATES = re.compile(r"\b(?:for (?:example|instance)|por ejemplo)\b")
_NOT_MEANT = re.compile(
    r"\b(?:would|true or false|verdadero o falso|misconception|myth|common (?:mistake|error)|mito"
    r"|error (?:comun|frecuente))\b"
)
_REPLY = re.compile(r"(?:Yes|No|Sí)[,;.]")
_EXAMPLE_HEADING = re.compile(r"\b(?:examples?|case study|ejemplos?|caso practico)\b|^(?:solutions?|solucion(?:es)?)$")
_SETS_PROBLEM = re.compile(r"\?$|^(?:calculate|compute|find|determine|calcul[ae]|hall[ae]|determina)\b")
_SUMS = re.compile(r"= ?[-–$€£(]{0,2}\d")


def without_pictures(texts: Iterable[str]) -> Iterator[str]:
    """A document's passages without the descriptions of pictures, which may run on from one passage to the next."""
    is_open = False
    for text in texts:
        whole = f"[Image:{text}" if is_open else text
        is_open = "" in _PICTURE.findall(whole)
        yield _PICTURE.sub("", whole)


def is_exercise(text: str) -> bool:
    """Whether a passage supposes, calculates or ends by setting a problem, so that its figures are an example's."""
    said = [fold(sentence) for sentence in prose_sentences(text)]
    return bool(_SUMS.search(text)) or any(map(_SUPPOSES.search, said)) or any(map(_SETS_PROBLEM.search, said[-1:]))


def claims_in(text: str, headings: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Each claim after the sentence that holds it. Questions, formulas, tables, code and suppositions make none."""
    if _EXAMPLE_HEADING.search(fold(" ".join(headings[-1:]))):
        return
    said = list(prose_sentences(text))
    general = set(takewhile(lambda sentence: not _opens_example(sentence), said))
    has_own_figures = is_exercise(text)
    for sentence, claim in with_subjects(filter(_is_statement, said), headings):
        statement = read(claim)
        if is_about_course(statement):
            is_claim = sentence in general or not (has_own_figures or _opens_example(sentence))
        else:
            is_general = sentence in general and not (has_own_figures and statement.values)
            is_claim = is_general and _stands_alone(statement, claim, sentence)
        if is_claim:
            yield sentence, claim


def _opens_example(sentence: str) -> bool:
    folded = fold(sentence)
    return bool(_SUPPOSES.search(folded) or _ILLUSTRATES.search(folded))


def prose_sentences(text: str) -> Iterator[str]:
    for line in _CODE.sub("", text).splitlines():
        if not line.lstrip().startswith("|"):
            yield from sentences(_ITEM_MARK.sub("", line.strip()))


def _is_statement(sentence: str) -> bool:
    is_prose = not any(pattern.search(sentence) for pattern in (_FORMULA, _ROW_OF_FIGURES, _QUOTED))
    return is_prose and not sentence.endswith(":") and "?" not in sentence and not _NOT_MEANT.search(fold(sentence))


def _stands_alone(statement: Statement, claim: str, sentence: str) -> bool:
    """One word names a subject in "The fee is $50", but inside a longer sentence it leans on the rest."""
    if statement.points_back or _REPLY.match(sentence):
        return False
    words = sum(len(concept) > 1 for concept in statement.concepts)
    if sentence in claim:
        return words + bool(statement.values) >= 2
    return words >= 2 and not statement.opens_with_value
