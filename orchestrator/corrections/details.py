"""Finding students' names and other personal details in a text that the whole class will read."""

import re
from collections.abc import Iterable, Iterator

from courses.models import Course, Enrolment, Person
from domain.text import fold
from knowledge.terms import STOP_WORDS

Name = tuple[str, ...]  # its words, folded

GAP = "…"
_WORD = re.compile(r"[^\W_]+")
_ORDINARY = {word for words in STOP_WORDS.values() for word in words}
_CONTACT = re.compile(
    r"[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+|https?://\S+|\+\d[\d ().-]{7,}\d"
    r"|\b\d{3}[ -]\d{3}[ -]\d{3,4}\b|\b[A-Za-z]{1,3}\d{6,}[A-Za-z]?\b|\b\d{7,}[A-Za-z]\b|\b\d{9,}\b"
)
_INTRODUCTION = re.compile(
    r"(?i:\b(?:my name is|me llamo|mi nombre es)) [^\W\d]+(?: [A-ZÁÉÍÓÚÑ]\w+)*"
    r"|(?i:\b(?:student (?:id|number)|matrícula|dni)(?: is| es)?)[: #]{1,3}[A-Z]?\d[\w-]*"
)


def names_of(person: Person) -> set[Name]:
    """The username, the full name and each part of it."""
    parts = {(word,) for word in _name(person.full_name) if len(word) > 1 and word not in _ORDINARY}
    return {_name(person.username), _name(person.full_name), *parts} - {()}


class Names:
    """A class's names. A lone word, which may be an ordinary one, counts with a capital or if it is `certain`.

    The whole class is checked so that a refusal cannot tell who is behind a pseudonym.
    """

    def __init__(self, course: Course, certain: Iterable[Name] = ()) -> None:
        students = Person.objects.filter(enrolments__course=course, enrolments__role=Enrolment.Role.STUDENT)
        self._certain = set(certain)
        self._all = self._certain.union(*map(names_of, students.only("username", "full_name")))
        self._sizes = sorted({len(name) for name in self._all}, reverse=True)

    def first_in(self, text: str) -> str:
        return next((text[start:end] for start, end in self._spans(text)), "")

    def taken_out_of(self, text: str) -> str:
        """With addresses, telephone and identity numbers."""
        text = _CONTACT.sub(GAP, _INTRODUCTION.sub(GAP, text))
        for start, end in reversed(list(self._spans(text))):
            text = f"{text[:start]}{GAP}{text[end:]}"
        return re.sub(rf"{GAP}(?: {GAP})+", GAP, " ".join(text.split()))

    def _spans(self, text: str) -> Iterator[tuple[int, int]]:
        words, folded, place = list(_WORD.finditer(text)), _name(text), 0
        while place < len(words):
            runs = (folded[place : place + size] for size in self._sizes)
            name = next((run for run in runs if self._is_meant(run, words[place][0])), ())
            if name:
                yield words[place].start(), words[place + len(name) - 1].end()
            place += len(name) or 1

    def _is_meant(self, run: Name, written: str) -> bool:
        could_be_ordinary = len(run) == 1 and (written.isdigit() or (written.isalpha() and written.islower()))
        return run in (self._certain if could_be_ordinary else self._all)


def written_in(text: str, names: Iterable[Name]) -> set[Name]:
    words = set(_name(text))
    return {name for name in names if words.issuperset(name)}


def _name(text: str) -> Name:
    return tuple(fold(word) for word in _WORD.findall(text))
