"""Finding the sums in a paragraph that a model wrote, and mending those that code shows to be wrong."""

import re
from dataclasses import dataclass

from domain.maths import Calculation, Operation, Problem

_CODE = re.compile(r"(`{3,}|~{3,}).*?(?:\1|\Z)", re.DOTALL)
_MONEY = r"(?:\\?\$|€|£)"
_DIGITS = r"(?:\d{1,3}(?: \d{3})+(?!\d)|\d+)(?:(?:[.,]|\{,\})\d+)*"
_NUMBER = rf"[-−]?{_MONEY}?{_DIGITS}(?: ?(?:\\?%|€))?[²³]?"
_PLAIN = rf"{_NUMBER}(?: ?[-+−×*] ?{_NUMBER})*+"
_TERM = rf"(?:\(|\\left\()*+(?:{_NUMBER}|\\d?frac\{{{_PLAIN}\}}\{{{_PLAIN}\}})(?:\)|\\right\))*+"
_SIGN = r"[-+−–×÷·*/^x]|\\times|\\cdot|\\div|(?<=%) (?:of|de)"
_SUM = re.compile(
    rf"(?P<left>{_TERM}(?: ?(?:{_SIGN}) ?{_TERM}|(?=\(){_TERM})*+) ?(?:=|≈|\\approx) ?"
    rf"(?=\**(?P<right>{_TERM}(?: ?(?:{_SIGN}) ?{_TERM})*+))"
)
# Beside any of these, the figures are only a part of a longer expression.
_CONTINUES_BEFORE = re.compile(
    r"(?:[\w^_{/)\]√.,]|[\w)}%] ?[-+−–×÷·*/^] ?|\\[a-z]+ ?|\d "
    r"|\b(?i:x|mod|of|de|log|ln|step|paso|case|caso|year|año|option|opción|example|ejemplo) )$"
)
_CONTINUES_AFTER = re.compile(
    r"[\w^!(]|[.,:]\d| ?[-+−–×÷·/] ?[\w(\\]| ?\*+ ?[\d(]| \(?\d| [b-df-np-xz]\b| ?\\(?:times|cdot|div|pi|sqrt|d?frac)"
    r"| (?:mil\w*|thousand|billi\w+|[kKM]\b|cents?|c[eé]nti\w+|minut\w+)"
)
_NOT_MEANT_AS_TRUE = re.compile(
    r"\b(?:mistake|wrong|incorrect[oa]?|false|fals[oa]|contradic\w+|error com[uú]n|binar\w+|hexa\w+|octal|base \d+"
    r"|mod|m[oó]dulo|remainder|resto|residuo|boolean[oa]?|integer division|divisi[oó]n entera)\b",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Sum:
    left: str
    right: str
    start: int  # of the right side, in the paragraph
    is_rough: bool

    def problem(self, decimal_comma: bool) -> Problem:
        text = re.sub(r"% (?:of|de)", "% *", f"{self.left} = {self.right}")
        return Problem(Operation.CHECK, text, decimal_comma=decimal_comma)


def sums_in(paragraph: str) -> list[Sum]:
    text = _CODE.sub(lambda code: " " * len(code[0]), paragraph)
    found = []
    for line in re.finditer(r"(?m)^.*(?:=|≈|\\approx).*", text):
        for match in () if _NOT_MEANT_AS_TRUE.search(line[0]) else _SUM.finditer(text, *line.span()):
            before = text[line.start() : match.start()].removesuffix("**")[-20:]
            left, right = match["left"], match["right"]
            if before.endswith("\\"):  # the bracket opens a formula
                before, left = before[:-1], left.removeprefix("(")
            while left.startswith("(") and left.count("(") > left.count(")"):
                left = left[1:]
            while right.endswith(")") and right.count(")") > right.count("("):
                right = right[:-1]
            is_partial = _CONTINUES_BEFORE.search(before) or _CONTINUES_AFTER.match(text, match.end("right"))
            if not is_partial and not re.fullmatch(_NUMBER, left.replace("²", "^").replace("³", "^")):
                found.append(Sum(left, right, match.start("right"), "=" not in match[0]))
    return found


def is_wrong(claim: Sum, checked: Calculation) -> bool:
    """Rounding is no mistake, and neither is "15 / 60 × 100 = 25%"."""
    values = dict(checked.values)
    if checked.holds is not False or values.keys() != {"left", "right"}:
        return False
    decimals = re.fullmatch(r"[-\d]*(?:\.(\d+))? ?(%?)", checked.problem.rpartition("=")[2].strip())
    if decimals is None:
        return abs(values["left"] - values["right"]) > 0.005 * abs(values["left"])
    scale = 100 if decimals[2] else 1
    last_place, said = 10.0 ** -len(decimals[1] or ""), values["right"] * scale

    def fits(value: float) -> bool:
        is_cut_off = bool(decimals[1]) and 0 <= abs(value) - abs(said) < last_place and value * said >= 0
        return is_cut_off or abs(value - said) <= max(last_place / 2, 0.02 * abs(value) * claim.is_rough) * 1.000001

    return not (fits(values["left"] * scale) or fits(values["left"]))


def right_figure(claim: Sum, checked: Calculation, decimal_comma: bool) -> str:
    """In the units of the wrong one."""
    value = dict(checked.values)["left"]
    is_a_share = claim.right.endswith("%") and "100" not in claim.left
    figure = f"{value * (100 if is_a_share else 1):.{2 if abs(value) >= 100 else 4}f}".rstrip("0").rstrip(".")
    figure = f"{value:.4g}" if value and abs(value) < 0.001 and not is_a_share else figure
    figure = figure.replace(".", ",") if decimal_comma else figure
    units = re.fullmatch(rf"[-−]?({_MONEY}?){_DIGITS}( ?(?:\\?%|€))?", claim.right)
    return f"{'-' * (value < 0)}{units[1]}{figure.lstrip('-')}{units[2] or ''}" if units else figure


def other_solutions(paragraph: str, solved: Calculation) -> list[str]:
    """What the paragraph gives as the value of an unknown, where code found no such solution."""
    names = "".join({name for name, _ in solved.values})
    stated = (
        rf"(?<![\w^])(?<![\w)] [-+−×*/] )(?<![\w)][-+−×*/])(?<![-−])([{names}]) ?= ?([-−]?\d+)(?:[.,](\d+))?"
        r"(?![\w/^]|[.,]\d| ?[-+−×÷/=*] ?[\w(]| ?\\[a-z])"
    )
    others = []
    for match in re.finditer(stated, _CODE.sub("", paragraph)) if names else ():
        value, places = float(f"{match[2].replace('−', '-')}.{match[3] or 0}"), len(match[3] or "")
        tolerance = 10**-places if places else 1e-9
        if not any(name == match[1] and abs(value - true) < tolerance for name, true in solved.values):
            others.append(match[0])
    return others
