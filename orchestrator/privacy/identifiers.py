"""Details that show by their form or their label that they identify somebody. A bare figure never does."""

import re
from collections.abc import Set

GAP = "…"  # a model would greet a "[name]"

_EMAIL = re.compile(r"(?<![\w.+-])[\w.+-]{1,64}@(?:[\w-]{1,63}\.){1,8}(?:[a-z]{2,24}|[A-Z]{2,24})(?![\w(])")
_ID_FORM = re.compile(
    r"(?<![\w.])(?:[A-Za-z]{1,2}\d{6,12}(?<!000)[A-Za-z]?|\d{8}(?<!000)[A-Z]|\d{3}-\d\d-\d{4})\b"
    r"|(?<![\w)])(?<![\d)] )\+[1-9]\d{0,2}(?=(?:[ -]?\d){9})(?:[ -]\d{1,9}){1,5}\b"  # a telephone number
)
_LABELLED = re.compile(
    r"((?:\b(?:(?:student|user|moodle|passport|matriculation|registration|phone|mobile) (?:id|number|no\b\.?)"
    r"|my (?:id|phone|username)|dni|nie|nif|curp|ssn|mi (?:id|matr[ií]cula|tel[eé]fono|m[oó]vil|celular|usuario)"
    r"|(?:n[uú]mero|id|c[oó]digo) de (?:estudiante|alumn[oa]|matr[ií]cula|usuari[oa]|expediente|tel[eé]fono))"
    r"(?: is| es)?[: #]{1,3})|[?&]userid=|/user/\w+\.php\?id=)"
    r"[a-z.+-]{0,20}\d[\w-]*(?: \d{2,4}\b){0,4}",
    re.IGNORECASE,
)
_NAME = r"[^\W\d_][\w'’-]*"
_INTRODUCTION = re.compile(
    r"((?i:\b(?:my (?:full |first |last )?name(?: is|['’]s)|me llamo|mi nombre(?: completo)? es)) "
    r"|^(?:Name|Nombre|Student|Estudiante|Alumn[oa]): (?=[A-ZÀ-Þ]))"
    rf"{_NAME}(?: (?:de |del |de la |van |von )?(?!I\b)(?=[A-ZÀ-Þ]){_NAME}){{0,4}}",
    re.MULTILINE,
)
_INTRODUCING = frozenset({"name", "names", "llamo", "nombre", "student", "estudiante", "alumno", "alumna"})
# Every label has one of these words.
_LABELS = frozenset({"id", "userid", "username", "student", "passport", "matriculation", "registration"}).union(
    {"number", "phone", "mobile", "moodle", "dni", "nie", "nif", "curp", "ssn", "matricula", "telefono", "movil"},
    {"celular", "usuario", "usuaria", "estudiante", "alumno", "alumna", "expediente"},
)
_GROUPED = re.compile(r"[+-]\d")


def without_identifiers(text: str, words: Set[str], public: str) -> str:
    """`words` are the text's own, folded: they spare most texts every search. What `public` holds stays."""

    def unless_public(found: re.Match[str]) -> str:
        return found[0] if found[0] in public else GAP

    if "@" in text:
        text = _EMAIL.sub(unless_public, text)
    if not words.isdisjoint(_INTRODUCING):
        text = _INTRODUCTION.sub(rf"\1{GAP}", text)
    if not (numbers := [word for word in words if not word.isalpha()]):
        return text
    if not words.isdisjoint(_LABELS):
        text = _LABELLED.sub(rf"\1{GAP}", text)
    could_be_one = any(len(number) > 6 for number in numbers) or _GROUPED.search(text)
    return _ID_FORM.sub(unless_public, text) if could_be_one else text
