"""The bytes that a reader is given, and the clean text that it gives back."""

import re
import unicodedata
from dataclasses import dataclass

import charset_normalizer

from knowledge.sections import Refused

MAX_TEXT_MEGABYTES = 5

# What English and Spanish are saved in. With every code page on offer, a short Spanish file comes out as Baltic.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
_LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\ufeff\ud800-\udfff]")


@dataclass(frozen=True)
class SourceFile:
    data: bytes
    password: str | None = None

    def text(self) -> str:
        if len(self.data) > MAX_TEXT_MEGABYTES * 1_000_000:
            raise Refused(f"holds more than {MAX_TEXT_MEGABYTES} MB of text; split it")
        match = charset_normalizer.from_bytes(self.data, cp_isolation=_ENCODINGS).best()
        if match is None:
            raise Refused("is damaged, or is not text in UTF-8, UTF-16 or Windows-1252")
        return tidy(str(match))


def tidy(text: str) -> str:
    """One kind of line ending and space, composed accents, and no ligatures or invisible characters."""
    text = "\n".join(line.rstrip() for line in text.splitlines()).replace("\xa0", " ")
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", text).translate(_LIGATURES))
