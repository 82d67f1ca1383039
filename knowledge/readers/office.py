"""What Word and PowerPoint files share: the lock, the package and the equations."""

import io
import zipfile
from collections.abc import Callable
from dataclasses import replace
from xml.etree.ElementTree import Element

import msoffcrypto
from msoffcrypto.exceptions import DecryptionError, InvalidKeyError

from knowledge.readers.archives import open_archive
from knowledge.readers.source import SourceFile, locked
from knowledge.sections import Refused

_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"  # a locked file, or one from before 2007
_LAYOUTS = ("f", "sSub", "sSup", "sSubSup", "rad", "nary", "acc")  # the parts of these have names


class OldFormat(Refused):
    pass


def repacked(source: SourceFile, revise: Callable[[str, bytes], bytes]) -> io.BytesIO:
    """A copy that is known to be within the limits, which the libraries do not check."""
    copy = io.BytesIO()
    with open_archive(_unlocked(source)) as archive, zipfile.ZipFile(copy, "w") as package:
        for name in dict.fromkeys(member.name for member in archive.members):
            package.writestr(name, revise(name, archive.read(name)))
    return copy


def _unlocked(source: SourceFile) -> SourceFile:
    if not source.data.startswith(_COMPOUND_FILE):
        return source
    file = msoffcrypto.OfficeFile(io.BytesIO(source.data))
    if file.format != "ooxml":
        raise OldFormat("is in an old Office format; save it as .docx, .pptx or PDF")
    if not source.password:
        raise locked(source)
    plain = io.BytesIO()
    try:
        file.load_key(password=source.password, verify_password=True)
        file.decrypt(plain)
    except (DecryptionError, InvalidKeyError) as error:
        raise locked(source) from error
    return replace(source, data=plain.getvalue())


def name_of(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def value_of(element: Element | None, default: str = "") -> str:
    """Its `val`, in whichever namespace."""
    values = [] if element is None else [value for key, value in element.items() if key.endswith("}val")]
    return values[0] if values else default


def flatten_equations(root: Element, namespace: str, wrappers: tuple[str, ...]) -> None:
    """Turn each equation, which the libraries would drop, into a run of text."""
    for element in root.iter():
        if name_of(element) in wrappers:
            text = Element(f"{namespace}t")
            text.text = _linear(element)
            element.clear()
            element.tag = f"{namespace}r"
            element.append(text)


def _linear(element: Element) -> str:
    parts = {name_of(child): _linear(child) for child in element} if name_of(element) in _LAYOUTS else {}
    below, above = (sign + _grouped(parts[key]) if parts.get(key) else "" for sign, key in (("_", "sub"), ("^", "sup")))
    match name_of(element):
        case "t":
            return element.text or ""
        case "f":
            return f"{_grouped(parts.get('num', ''))}/{_grouped(parts.get('den', ''))}"
        case "sSub" | "sSup" | "sSubSup":
            return parts.get("e", "") + below + above
        case "rad":
            return f"{parts.get('deg', '')}√{_grouped(parts.get('e', ''))}"
        case "nary":
            return f"{value_of(element.find('*/{*}chr'), '∫')}{below}{above} {parts.get('e', '')}"
        case "acc":
            return parts.get("e", "") + value_of(element.find("*/{*}chr"), "\u0302")
        case "d":
            opening, closing = value_of(element.find("*/{*}begChr"), "("), value_of(element.find("*/{*}endChr"), ")")
            return (
                opening
                + value_of(element.find("*/{*}sepChr"), "|").join(map(_linear, element.findall("{*}e")))
                + closing
            )
        case "func" | "mr" | "eqArr" | "m" | "oMathPara":
            return " ".join(filter(None, map(_linear, element)))
        case _:
            return "".join(map(_linear, element))


def _grouped(text: str) -> str:
    return text if text.isalnum() else f"({text})"
