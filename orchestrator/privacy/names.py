"""Taking names out of a text, while a course's authors and ordinary words stay."""

import re
from collections.abc import Iterable, Iterator, Set
from dataclasses import dataclass
from itertools import pairwise, permutations

from domain.text import fold
from knowledge.terms import STOP_WORDS
from orchestrator.privacy.identifiers import GAP

_WORD = re.compile(r"[^\W_]+(?:[\u0300-\u036f]+[^\W_]*)*")
_UNSPACED = "\u2e80"  # from here on, scripts put no space around a name
_WITHIN_A_NAME = re.compile(r"[ \t.,_'’-]{1,2}")
_PRESENTING = re.compile(r"\b(?:i am|i['’]?m|this is|soy)\s\Z", re.IGNORECASE)
_SENTENCE_BEGINS = re.compile(r"(?:\A|[.!?\n¿¡])\W*\Z")
_GOES_ON = re.compile(r" \w")
# Names and usernames that are everyday words too.
_ORDINARY = {word for words in STOP_WORDS.values() for word in words} | set(
    re.findall(
        r"\w+",
        """will mark bill may price cash rich young long short white black brown green gray grey king hall wood field
        stone page bell bond key lane law rose hope grant max min sum sin tan pi chance case best good love day
        cook baker hill ray dean frank miles banks power student teacher user admin test demo guest
        luz sol mar paz rosa cruz pilar leon campos flores torres vega rio rios valle blanco bueno mesa calle
        moreno cuadrado cuenta costa estudiante alumno alumna profesor usuario prueba van von""",
    )
)


def words_in(text: str) -> list[str]:
    """Folded. An apostrophe divides, so that "Ana's" holds "ana"."""
    return fold(" ".join(_WORD.findall(text))).split()


def vocabulary_of(text: str) -> set[str]:
    """The same as a set, several times as fast."""
    pieces = set(text.lower().split())
    plain = {piece for piece in pieces if piece.isascii() and piece.isalnum()}
    return plain.union(words_in(" ".join(pieces - plain)))


@dataclass(frozen=True)
class Roster:
    """What names someone in a course beyond doubt. It holds hashes, so that a cache of it names nobody."""

    words: frozenset[int] = frozenset()  # of all that follows
    pairs: frozenset[int] = frozenset()  # two parts of one name, side by side
    handles: frozenset[int] = frozenset()  # usernames that cannot be a word or a figure

    @classmethod
    def of(cls, people: Iterable[tuple[str, str]]) -> "Roster":
        """From each one's username and full name."""
        pairs, handles = set[tuple[str, str]](), set[str]()
        for username, full_name in people:
            login = _login(username)
            for name in (words_in(full_name)[:8], login):
                parts = [part for part in name if len(part) > 1]
                pairs.update(pair for pair in permutations(parts, 2) if not _ORDINARY.issuperset(pair))
            if len(login) == 1 and len(login[0]) > 4 and not login[0].isalpha() and not login[0].isdigit():
                handles.add(login[0])
        words = handles.union(*pairs)
        return cls(frozenset(map(hash, words)), frozenset(map(hash, pairs)), frozenset(map(hash, handles)))


class Names:
    """Any part of one person's name or username, and the full names of everyone else on a roster."""

    def __init__(self, username: str, full_name: str, roster: Roster) -> None:
        self._roster = roster
        self._parts = {*words_in(full_name), *_login(username)}
        self._lone = {part for part in self._parts if len(part) > (4 if part.isdigit() else 1)}
        self._unspaced = [part for part in ("".join(full_name.split()), *self._lone) if part >= _UNSPACED]

    def taken_out_of(self, text: str, words: Set[str], public: str) -> str:
        """A name that `public` has too stays: there it is the course's, and it is sent anyway."""
        for part in self._unspaced:
            text = text.replace(part, GAP)
        suspects = {word for word in words if word in self._parts or hash(word) in self._roster.words}
        if not suspects:
            return text
        pieces, end = [], 0
        for start, stop in sorted(self._spans(text, suspects, public)):
            if not end or (start > end and not _WITHIN_A_NAME.fullmatch(text, end, start)):
                pieces += [text[end:start], GAP]
            end = max(end, stop)
        return "".join([*pieces, text[end:]])

    def _spans(self, text: str, suspects: Set[str], public: str) -> Iterator[tuple[int, int]]:
        spellings = {
            word for word in set(_WORD.findall(text)) if (word.lower() if word.isascii() else fold(word)) in suspects
        }
        found = [(word, fold(word[0])) for word in _occurrences(spellings, text)]
        for (first, one), (second, other) in pairwise(found):
            is_own = one != other and {one, other} <= self._parts and not _ORDINARY.issuperset((one, other))
            is_name = is_own or hash((one, other)) in self._roster.pairs
            is_name = is_name and bool(_WITHIN_A_NAME.fullmatch(text, first.end(), second.start()))
            if is_name and text[first.start() : second.end()].lower() not in public.lower():
                yield first.start(), second.end()
        for word, folded in found:
            if hash(folded) in self._roster.handles or (folded in self._lone and _is_meant(word, folded, public)):
                yield word.span()


def _occurrences(spellings: Set[str], text: str) -> list[re.Match[str]]:
    """Without compiling a pattern for each person."""
    found = []
    for spelling in spellings:
        at = -1
        while (at := text.find(spelling, at + 1)) >= 0:
            if not text[at - 1 : at].isalnum() and (word := _WORD.match(text, at)) and word[0] == spelling:
                found.append(word)
    return sorted(found, key=lambda word: word.start())


def _is_meant(word: re.Match[str], folded: str, public: str) -> bool:
    """Whether a lone part of the person's name stands for them."""
    written, before = word[0], word.string[max(0, word.start() - 12) : word.start()]
    if _PRESENTING.search(before) and not (written.islower() and folded in _ORDINARY):
        return True
    opens_a_sentence = _SENTENCE_BEGINS.search(before) and _GOES_ON.match(word.string, word.end())
    if written.islower() or opens_a_sentence:  # then its case says nothing
        return folded not in _ORDINARY and not _has_word(public.lower(), written.lower())
    return not _has_word(public, written)


def _has_word(text: str, word: str) -> bool:
    return bool(_occurrences({word}, text))


def _login(username: str) -> list[str]:
    return words_in(username.partition("@")[0])
