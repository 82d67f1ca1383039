"""A message as clauses of regularly spelled words, without the code and quotations in it."""

import re
from dataclasses import dataclass
from functools import cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from domain.pasted import QUOTATION, replace_pasted
from domain.text import fold
from rl.keywords.phrases import language_files, phrase

_CLAUSE = re.compile(r"([^.,;:!?¿¡()\n—–]+)([.!]{0,9}\?)?")
_REPEATS = re.compile(r"(\w)\1+")
_STRETCHED = re.compile(r"(\w)\1\1|(\w)\2$")
_WORD = re.compile(r"\w+")
# Verdicts open or close a message. The middle of a long one is pasted work.
_EDGE = 600


@dataclass(frozen=True)
class Clause:
    text: str  # a space follows every word
    is_question: bool

    def has(self, notation: str) -> bool:
        return phrase(notation).search(self.text) is not None

    def opens_with(self, notation: str) -> bool:
        return phrase(notation).match(self.text) is not None


def split_clauses(message: str) -> list[Clause]:
    text = QUOTATION.sub(" quoted ", replace_pasted(message, lambda _: " quoted ")).replace(" - ", ",")
    if len(text) > 2 * _EDGE:
        text = f"{text[:_EDGE]} quoted {text[-_EDGE:]}"
    for symbol, meaning in _table("symbols").items():
        text = text.replace(symbol, f",{meaning},")

    clauses = []
    for sentence, question_mark in _CLAUSE.findall(text):
        spelled = "".join(f"{_respell(word)} " for word in _WORD.findall(fold(sentence)))
        pieces = [piece for piece in phrase("{clause_opener}").sub(r"\n\g<0>", spelled).split("\n") if piece]
        clauses += [Clause(piece, bool(question_mark) and piece is pieces[-1]) for piece in pieces]
    return clauses


def _respell(word: str) -> str:
    if _STRETCHED.search(word) and word not in _known_words():
        word = _unstretched().get(_REPEATS.sub(r"\1", word), word)
    if word in _table("spellings"):
        return _table("spellings")[word]
    if word in _known_words() or len(word) < 6:
        return word
    nearest = process.extractOne(word, _word_list("often_mistyped"), scorer=OSA.distance, score_cutoff=1)
    return nearest[0] if nearest else word


@cache
def _table(name: str) -> dict[str, str]:
    """Each variant with its regular form."""
    entries = [entry for file in language_files() for entry in file.get(name, {}).items()]
    return {variant: regular for regular, variants in entries for variant in variants.split()}


@cache
def _word_list(name: str) -> list[str]:
    return [word for file in language_files() for word in file[name].split()]


@cache
def _known_words() -> frozenset[str]:
    phrases = " ".join(lines for file in language_files() for lines in file["phrases"].values())
    return frozenset([*_WORD.findall(phrases), *_table("spellings"), *_word_list("not_mistyped")])


@cache
def _unstretched() -> dict[str, str]:
    return {_REPEATS.sub(r"\1", word): word for word in sorted(_known_words(), key=lambda word: (len(word), word))}
