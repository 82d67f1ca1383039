"""A number as people type it."""

import math
import re
import unicodedata
from dataclasses import dataclass

from domain.exercises.wording import WORDS, core, has_any
from domain.text import fold

_DIGITS = r"(?:\d{1,3}(?:[ '’]\d{3}\b)+(?:[.,]\d+)?|\d+(?:[.,'’]\d+)*|[.,]\d+)"
_QUANTITY = re.compile(
    rf"(?P<before>\D*?)(?P<sign>[-+]?) ?(?P<currency>[$€£¥]?) ?(?:(?P<whole>\d+) (?=\d+/))?(?P<number>{_DIGITS})"
    rf"(?: ?/ ?(?P<divisor>{_DIGITS})|(?:[eE]| ?[x×*·] ?10 ?(?:\^|\*\*) ?)(?P<exponent>[-+]?\d{{1,3}}))?"
    r"(?P<after>(?:\D|(?<=[^\W\d])[23]\b|(?<=\^)-?\d)*)"  # a unit may hold a power
)
_LONGEST = 120  # characters
_PERCENT = re.compile(r"%|per ?cent|por ?ciento")
_MINUS = re.compile(r"^(?:minus|negative|menos) ", re.IGNORECASE)
_CONCLUSION = re.compile(rf"\b(?:{'|'.join(WORDS['conclusions'])})\b,? (?=\D*\d)", re.IGNORECASE)
_WORKING = re.compile(r": | \(")
_NAMED = {name: str(number) for number, names in enumerate(WORDS["numbers"]) for name in names}


@dataclass(frozen=True)
class Quantity:
    values: frozenset[float]  # "1,200" may be either of two
    before: str
    after: str


def read_quantity(message: str) -> Quantity | None:
    """The one number in a text, or the result of a calculation that is written out."""
    result = re.split("[=≈]", message)[-1]
    return _only_quantity(result) or _only_quantity(_CONCLUSION.split(result)[-1]) or _before_its_working(message)


def _before_its_working(message: str) -> Quantity | None:
    """As in "4 times: 2, 3, 4, 5". After a colon, a single number may just as well be the result."""
    head, *working = _WORKING.split(message, maxsplit=1)
    is_working = working and (message[len(head)] != ":" or not _only_quantity(working[0]))
    return _only_quantity(head) if is_working and not has_any("alternatives", message) else None


def _only_quantity(message: str) -> Quantity | None:
    text = _standard(core(message))
    if len(text) > _LONGEST or not (found := _QUANTITY.fullmatch(text)):
        return None
    values = _readings(found["number"])
    if found["divisor"]:
        values = {value / divisor for value in values for divisor in _readings(found["divisor"]) if divisor}
    factor = float(f"{found['sign']}1e{found['exponent'] or 0}")
    values = {(int(found["whole"] or 0) + value) * factor for value in values}
    after = found["after"].strip()
    scale, _, rest = after.partition(" ")
    if scale != "K" and fold(scale) in WORDS["scales"]:  # K is kelvin
        values, after = {value * WORDS["scales"][fold(scale)] for value in values}, rest
    if _PERCENT.match(fold(after)):
        values, after = values | {value / 100 for value in values}, "%"
    finite = frozenset(filter(math.isfinite, values))
    return Quantity(finite, f"{found['before']}{found['currency']}".strip(), after) if finite else None


def _standard(text: str) -> str:
    text = re.sub(r"(?<=\d)(?=[¼-¾⅐-⅞])", " ", text)
    text = re.sub(r"(?<=10)(?=[⁻⁰¹²³⁴-⁹])", "^", text)
    text = _MINUS.sub("-", unicodedata.normalize("NFKC", text).translate(str.maketrans("−–⁄", "--/")))
    if any(map(str.isdigit, text)):
        return text
    return re.sub(r"^(-?)(\w+)", lambda found: found[1] + _NAMED.get(fold(found[2]), found[2]), text)


def _readings(digits: str) -> set[float]:
    """What it comes to with a decimal point, and with a decimal comma, wherever the groups allow it."""
    found = set()
    for point in ".,":
        whole, _, decimals = digits.partition(point)
        is_grouped = re.fullmatch(r"[1-9]\d{0,2}(?:\D\d{3})+|\d*", whole)
        if is_grouped and (decimals.isdecimal() or point not in digits):
            found.add(float(f"0{''.join(filter(str.isdecimal, whole))}.{decimals}"))
    return found
