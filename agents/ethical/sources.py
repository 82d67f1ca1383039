"""Citations and addresses. Code attaches the real citations, so a model's own are taken out."""

import re

_URL = r"(?:\b(?i:https?|ftp)://|\bwww\.|(?<=[(\"'])//|\bdoi:\s?)[^\s<>()\[\]\"'`|]+"
_DOMAIN = r"(?<![\w.@-])[a-z0-9][\w.-]{1,80}\.(?:com|org|edu|gov|gob)\b[^\s<>()\[\]\"'`|]*"
_EMAIL = r"(?<![\w.+-])[\w.+-]{1,64}@[\w-]{1,63}\.[a-zA-Z][\w.-]+"
_ADDRESS = re.compile(f"{_URL}|{_EMAIL}|{_DOMAIN}")
_MAY_HOLD_ADDRESS = re.compile(r"[\d.@/][\w/-]")  # far quicker than the patterns themselves
_URL_PREFIX = re.compile(r"^(?:https?://)?(?:www\.)?")
_PHONE = re.compile(
    r"(?<![\w)+-])(?:\+\d{1,3}(?:[ -]\(?\d{2,4}\)?){3,5}|\+\d{10,14}|(?:1-)?(?:\(\d{3}\) ?|\d{3}[-.])\d{3}[-.]\d{4})\b"
)
_NUMBER_TO_CALL = re.compile(
    r"\b(?:(?:call|phone|dial|llama|llame|llamar|llamando)\b[^\d\n.]{0,30} (?:at|on|al)|call|dial|hotline|helpline"
    r"|phone(?: number)?|tel|tel[eé]fono|whatsapp)(?: is| es(?: el)?)?[:.]? \**(\+?\d[\d -]{1,16}\d)\b(?![.,]\d)",
    re.IGNORECASE,
)
_EMERGENCY_NUMBERS = frozenset({"911", "112", "999"})

_TARGET = r"\((?P<target>(?:[^()\n]|\([^()\n]{0,80}\)){0,500}+)\)"
_IMAGE = re.compile(rf" ?(?:!\[[^\[\]\n]*\](?:{_TARGET}|\[[^\[\]\n]*\])|<img\b[^<>]*>)", re.IGNORECASE)
_LINK = re.compile(rf"(?<![\w\]])\[(?P<label>[^\[\]\n]+)\]{_TARGET}")

_SOURCE = r"(?:sources?|passages?|ref|references?|citation|doc|fuentes?|pasajes?|referencias?)"
_NUMBERS = r"\[\^?[1-9]\d?(?: ?[,–-] ?[1-9]\d?){0,4}\]"
_MARKER = re.compile(
    rf"(?P<lead>\b(?:according to|as (?:shown|stated|seen) in|seg[uú]n) )?"
    rf"(?<![\w\]])(?:{_NUMBERS}){{1,6}}(?(lead),? ?)",
    re.IGNORECASE,
)
_MAKES_IT_DATA = re.compile(
    r"(?:[=+*×∈:,(]|\b(?:is|be|in|on|to|of|and|or|gives?|gets?|prints?|returns?|becomes|es|en|de|a|y|o|da|devuelve"
    r"|imprime|(?:list|array|vector|interval|index|range|arreglo|[ií]ndice|rango|result|output)\w{0,3})) ?$",
    re.IGNORECASE,
)
_NAMED_CITATION = re.compile(
    rf" ?(?:(?i:[\[(]{_SOURCE}(?::| #?\d)[^()\[\]\n]{{0,200}}[\])])|【[^【】]*】|\[\^\d+\]"
    r"|\((?:pp?|p[aá]gs?)\. ?\d[\d, –-]{0,12}\)"
    r"|\([A-ZÁÉÍÓÚ][^()\d\n]{1,60}(?:,|al\.) (?:1[5-9]|20)\d\d[a-z]?(?:[,;][^()\n]{1,80})?\))"
)
_SOURCE_LIST = re.compile(
    r"(?:^[ \t#*_>]{0,12}|(?<=[.!?] )\**)(?:(?:sources?|references?|citations?|bibliography|works cited|further reading"
    r"|fuentes?(?: consultadas)?|referencias?|bibliograf[ií]a|lecturas recomendadas)(?:[*_]{0,2}:|[*_ \r]{0,4}$))"
    r".*(?:\n[ \t]*(?:[-*+\[]|\d).*)*",
    re.IGNORECASE | re.MULTILINE,
)
_SOURCE_ENTRY = re.compile(
    r"^[ \t]{0,8}(?:[-*+] |\d\d?\. )?"
    r"(?:\[\^?\d\d?\]:? [A-ZÁÉÍÓÚ\"*]|[A-Z][\w-]{1,30}, [A-Z]\.[^\n()]{0,120}\(\d{4}\)\."
    r"|\[[^\[\]\n]{1,80}\]: \S+$).*\n?",
    re.MULTILINE,
)


def addresses_in(text: str) -> frozenset[str]:
    """Web and e-mail addresses and phone numbers, spelt so that equal ones compare equal."""
    if not _MAY_HOLD_ADDRESS.search(text):
        return frozenset()
    phones = {re.sub(r"\D", "", phone)[-9:] for phone in _PHONE.findall(text) + _NUMBER_TO_CALL.findall(text)}
    addresses = {_URL_PREFIX.sub("", found.rstrip(".,;:!?*_/")) for found in _ADDRESS.findall(text)}
    return frozenset(addresses | phones) - _EMERGENCY_NUMBERS


def without_addresses(text: str) -> str:
    """For a stranger's text, in which nothing may lead a student elsewhere."""
    return _ADDRESS.sub("…", without_unknown_links(without_images(text), frozenset()))


def without_images(text: str) -> str:
    return _IMAGE.sub("", text)


def without_unknown_links(text: str, known_addresses: frozenset[str]) -> str:
    """A link to nowhere in the record leaves its label behind."""

    def checked(link: re.Match[str]) -> str:
        addresses = addresses_in(link["target"])
        return link[0] if addresses and addresses <= known_addresses else link["label"]

    return _LINK.sub(checked, text)


def without_citations(text: str, material: str) -> str:
    """A citation that the material itself makes, such as "(Durkheim, 1897)", stays."""
    text = _SOURCE_ENTRY.sub("", _SOURCE_LIST.sub("", text))
    text = _NAMED_CITATION.sub(lambda cited: cited[0] if cited[0].strip() in material else "", text)
    if "[" not in text:
        return text
    for marker in reversed(list(_MARKER.finditer(text))):
        before, after = text[: marker.start()], text[marker.end() :]
        if marker["lead"]:
            text = before + (after[:1].upper() + after[1:] if marker["lead"][0].isupper() else after)
        elif _is_citation(marker[0], before[-16:], after[:2]):
            text = before.removesuffix(" ") + after
    return text


def _is_citation(marker: str, before: str, after: str) -> bool:
    """Tells "rent is fixed [1]" from "the list [1]" and "the interval [1, 2]"."""
    closes_clause = not after.strip() or after[0] in ".,;\n" or before.rstrip().endswith(".")
    return not _MAKES_IT_DATA.search(before) and (closes_clause or marker[1:-1].isdigit())
