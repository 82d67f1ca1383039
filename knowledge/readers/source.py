"""What a reader is given, and the clean text that it gives back."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import charset_normalizer

from knowledge.readers.limits import Allowances, check_text
from knowledge.sections import Refused, Section

# What English and Spanish are saved in. With every code page on offer, a short Spanish file comes out as Baltic.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
_LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
_INVISIBLE = re.compile(r"\x1b\[[\d;]{0,20}m|[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\ufeff\ud800-\udfff]")  # colours too


class Locked(Refused):
    pass


@dataclass
class Notes:
    """What a reader has to tell, apart from the text."""

    progress: Callable[[str], None] = lambda line: None
    omissions: list[str] = field(default_factory=list)  # a sentence for each part that was left out
    author: str = ""
    year: int | None = None

    def omit(self, unit: str, numbers: Sequence[int], cause: str) -> None:
        """Such as "Pages 2-4, 9: no text"."""
        listed = set(numbers)
        firsts, lasts = ([n for n in sorted(listed) if n + step not in listed] for step in (-1, 1))
        runs = [f"{first}-{last}" if first < last else str(first) for first, last in zip(firsts, lasts, strict=True)]
        if runs:
            self.omissions.append(f"{unit}{'s' * (len(listed) > 1)} {', '.join(runs)}: {cause}.")

    def credit(self, authors: Sequence[str], date: str = "") -> None:
        """Only for what an author wrote on purpose. A word processor's properties name whoever made the template."""
        self.author = "; ".join(filter(None, (one_line(author) for author in authors)))[:255]
        year = re.search(r"\b(?:1[5-9]|20)\d\d\b", date)
        self.year = int(year[0]) if year else None


@dataclass(frozen=True)
class SourceFile:
    data: bytes
    password: str | None = None
    language: str = ""  # which to keep, where the text offers several
    notes: Notes = field(default_factory=Notes)
    allowances: Allowances = field(default_factory=Allowances)
    most_scans: int | None = None  # a PDF's further scanned pages are left out
    keeps_solutions: bool = False  # for a student's own notebook, where they are the student's work

    def text(self) -> str:
        check_text(len(self.data))
        return tidy(self.decoded())

    def decoded(self) -> str:
        # Dense punctuation is not damage ("¿Qué?"), and a lesson may quote an encoding declaration that is not its own.
        matches = charset_normalizer.from_bytes(
            self.data, cp_isolation=_ENCODINGS, threshold=1.0, preemptive_behaviour=False
        )
        # Nothing is valid UTF-8 by chance, yet for English with a lone "€" the library ranks "â‚¬" first.
        match = min(matches, key=lambda match: "utf_8" not in match.could_be_from_charset, default=None)
        if match is None:
            raise Refused("is damaged, or in an unknown encoding; save it as UTF-8")
        return str(match)


Reader = Callable[[SourceFile], list[Section]]


def tidy(text: str) -> str:
    """One kind of line ending and space, composed accents, and no ligatures or invisible characters."""
    lines = _INVISIBLE.sub("", text).replace("\xa0", " ").translate(_LIGATURES).splitlines()
    return unicodedata.normalize("NFC", "\n".join(line.rstrip() for line in lines))


def one_line(text: str) -> str:
    return " ".join(tidy(text).split())


def locked(source: SourceFile) -> Locked:
    return Locked(f"is locked; {'the password is wrong' if source.password else 'give its password with --password'}")
