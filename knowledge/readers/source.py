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
_INVISIBLE = re.compile(r"\x1b\[[\d;]{0,20}m|[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\ufeff\ud800-\udfff]")  # colours too


@dataclass(frozen=True)
class SourceFile:
    data: bytes
    password: str | None = None
    language: str = ""  # which to keep, where the text offers several

    def text(self) -> str:
        if len(self.data) > MAX_TEXT_MEGABYTES * 1_000_000:
            raise Refused(f"holds more than {MAX_TEXT_MEGABYTES} MB of text; split it")
        # Dense punctuation is not damage ("¿Qué?"), and a lesson may quote an encoding declaration that is not its own.
        matches = charset_normalizer.from_bytes(
            self.data, cp_isolation=_ENCODINGS, threshold=1.0, preemptive_behaviour=False
        )
        # Nothing is valid UTF-8 by chance, yet for English with a lone "€" the library ranks "â‚¬" first.
        match = min(matches, key=lambda match: "utf_8" not in match.could_be_from_charset, default=None)
        if match is None:
            raise Refused("is damaged, or in an unknown encoding; save it as UTF-8")
        return tidy(str(match))


def tidy(text: str) -> str:
    """One kind of line ending and space, composed accents, and no ligatures or invisible characters."""
    lines = _INVISIBLE.sub("", text).replace("\xa0", " ").translate(_LIGATURES).splitlines()
    return unicodedata.normalize("NFC", "\n".join(line.rstrip() for line in lines))
