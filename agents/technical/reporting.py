"""What a calculation showed, in code's words."""

import re

from agents.wording import Wording
from domain.markdown import escape
from domain.maths import Calculation, Failure, Operation, Problem
from domain.vocabulary import Language

WORDING = Wording("technical")


def report(problem: Problem, found: Calculation, language: Language) -> list[str]:
    """It repeats the problem as it was read, so that a misreading shows."""
    if found.failure not in (None, Failure.UNDEFINED):
        return [WORDING.phrase("unreadable" if found.failure is Failure.UNREADABLE else "unsolved", language)]
    low, high = map(escape, problem.bounds or ("", ""))
    as_read = escape(_localised(found.problem, language).replace("*", "×").replace("-", "−"))
    key = _phrase_for(problem, found)
    lead = WORDING.phrase(key, language, problem=as_read, order=problem.order, low=low, high=high)
    paragraphs = [f"{WORDING.phrase('verified', language)} {lead}"]
    if found.latex and not found.holds:
        paragraphs.append(f"$${_localised(found.latex, language, comma='{,}')}$$")
        if found.approximation:
            paragraphs.append(
                WORDING.phrase("roughly", language, approximation=_localised(found.approximation, language))
            )
    return paragraphs


def for_a_model(problem: Problem, found: Calculation) -> str:
    """Unlike the report it has no badge, which a model would copy."""
    if found.failure not in (None, Failure.UNDEFINED):
        return ""
    outcome = found.failure or {None: found.result, True: "always true", False: "never true"}[found.holds]
    return f"{problem.operation} {found.problem}: {outcome}"


def corrected(wrong: str, right: str, language: Language) -> str:
    return WORDING.phrase("corrected", language, wrong=_as_text(wrong), right=_as_text(right))


def not_a_solution(stated: str, solved: Calculation, language: Language) -> str:
    result = escape(_localised(solved.result, language))
    return WORDING.phrase("not_a_solution", language, stated=escape(stated), result=result)


def cannot_explain(language: Language) -> str:
    return WORDING.phrase("cannot_explain", language)


def unchecked(language: Language) -> str:
    return WORDING.phrase("unchecked", language)


def _phrase_for(problem: Problem, found: Calculation) -> str:
    if found.failure:
        return found.failure
    if found.holds is not None:
        return (("never", "always"), ("false", "true"))[problem.operation is Operation.CHECK][found.holds]
    if problem.operation is Operation.DIFFERENTIATE and problem.order > 1:
        return "differentiate_again"
    return "integrate_between" if problem.bounds else problem.operation


def _localised(text: str, language: Language, comma: str = ",") -> str:
    return re.sub(r"(?<=\d)\.(?=\d)", comma, text) if language == Language.SPANISH else text


def _as_text(figure: str) -> str:
    return escape(re.sub(r"\\(?=[$%])|\$|[{}](?=,)|(?<=,)[{}]", "", figure))
