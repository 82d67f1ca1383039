"""Cutting a claim into amounts, moments, names and words with a known role."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from domain.claims.lexicon import NUMBERED, look_up
from domain.claims.numbers import NUMERAL, Amount, amount_at
from domain.moments import Mention, readable, split_at_moments

Value = Amount | Mention


class Token(NamedTuple):
    role: str  # as in the lexicon, or "value", "label" or "pause"
    concept: str = ""
    written: str = ""
    is_opposite: bool = False
    value: Value | None = None


_RANKS = """first/1st/primer/primero/primera second/2nd/segundo/segunda third/3rd/tercer/tercero/tercera
    fourth/4th/cuarto/cuarta fifth/5th/quinto/quinta sixth/6th/sexto/sexta"""
_ORDINALS = {word: f"#{number}" for number, row in enumerate(_RANKS.split(), start=1) for word in row.split("/")}
_ROMAN = {"I": "1", "II": "2", "III": "3", "IV": "4", "VI": "6", "VII": "7", "VIII": "8"}
# Folding would turn the A of "group A" into an article.
_LETTER = re.compile(r"(?<=[^\W\d] )(?:VI{1,3}|IV|III?|I(?! [a-z]+ (?:the|to|you))|[A-HJ-Z])(?![\w'’]|\.\w)")
_CODE_NUMBER = re.compile(r"\b((?!USD|EUR|GBP)[A-Z]{2,6}) (\d{1,6})(?![.,:]?\d| ?%)")  # ISO 9001
_PER_CENT = re.compile(r"\b(?:per cent|por ciento)\b")
_TIMES = {"twice": "2", "dos veces": "2", "only once": "1", "una vez": "1", "una sola vez": "1"}
_TIMES_SAID = re.compile(rf"\b(?:{'|'.join(_TIMES)})\b(?! que)")
_HOURS = ("una", "dos", "tres", "cuatro", "cinco", "seis", "siete", "ocho", "nueve", "diez", "once", "doce")
_SPELLED_HOUR = re.compile(rf"\ba las? ({'|'.join(_HOURS)})\b(?= de la | en punto|[.,]|$)")
_ENGLISH_ONCE = re.compile(r"\bonce\b(?! (?:mil|millones|\w+[aeo]s)\b)")
_PARTICLES = ("up", "down", "off", "out")
_LONGEST_OBJECT = 3  # words
_WORD = re.compile(rf"#\w+|\d+(?:st|nd|rd|th)\b|{NUMERAL}|° ?[cf]\b|[^\W\d_][^\W_]*|[%$€£°,;:()]")


def tokens(text: str) -> list[Token]:
    named = text if text.isupper() else _CODE_NUMBER.sub(r"\1 #\2", text)
    folded = readable(_LETTER.sub(lambda letter: f"#{_ROMAN.get(letter[0], letter[0])}", named))
    folded = _TIMES_SAID.sub(lambda said: f"{_TIMES[said[0]]} times", _PER_CENT.sub("%", folded))
    folded = _SPELLED_HOUR.sub(lambda said: f"a las {_HOURS.index(said[1]) + 1}", folded)
    found: list[Token] = []
    for piece in split_at_moments(folded):
        if isinstance(piece, str):
            words = _WORD.findall(_ENGLISH_ONCE.sub("when", piece).replace("° ", "°", 1))
            found += _tokens(_with_verbs_joined(words))
        else:
            found.append(Token("value", value=piece))
    return found


def _with_verbs_joined(words: list[str]) -> list[str]:
    """A phrasal verb may stand around its object: "slows the reaction down"."""
    for end, particle in enumerate(words):
        if particle in _PARTICLES and words[end + 1 : end + 2] != ["to"]:
            for start in reversed(range(max(0, end - _LONGEST_OBJECT - 1), end)):
                entry, length = look_up([words[start], particle], 0)
                if entry.role == "verb" and length == 2:
                    words.insert(start + 1, words.pop(end))
                    break
    return words


def _tokens(words: Sequence[str]) -> Iterator[Token]:
    index = 0
    last = Token("pause")
    while index < len(words):
        last, length = _token_at(words, index, last)
        index += length
        yield last


def _token_at(words: Sequence[str], index: int, last: Token) -> tuple[Token, int]:
    word = words[index]
    if word.startswith("#") or word in _ORDINALS:
        return Token("label", _ORDINALS.get(word, word), word), 1
    if found := amount_at(words, index):
        amount, length = found
        if length == 1 and _takes_a_number(last):
            name = word if "." in word else f"{min(amount.readings):g}"
            return Token("label", f"#{name}", f"#{name}", value=amount), 1
        return Token("value", written=word, value=amount), length
    if not word[0].isalnum():
        return Token("pause", written=word), 1
    entry, length = look_up(words, index)
    if entry.role in ("least", "most") and words[index + length - 1] == "than" and not amount_at(words, index + length):
        entry, length = look_up([word], 0)  # "more than rent" compares; "more than 5" sets a limit
    return Token(entry.role, entry.concept, " ".join(words[index : index + length]), entry.is_opposite), length


def _takes_a_number(noun: Token) -> bool:
    """A number names one in "unit 3" and "group 3", but not in "units 1 to 3" or "groups of 3"."""
    return noun.concept in NUMBERED and (noun.written.endswith("ss") or not noun.written.endswith(("s", " of", " de")))
