"""A student's message as terms of the material, and where each of them occurs."""

import re
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from domain.vocabulary import Language
from knowledge.definitions import LONGEST_PHRASE
from knowledge.search.asking import subject_of
from knowledge.search.bm25 import Scores
from knowledge.search.index import pair
from knowledge.search.view import View

_IDENTIFIER = re.compile(r"(?:[A-Z][a-z]{1,20}){2,6}")  # such as IndexError, which nobody mentions in passing
_PASSAGES_TO_SCAN = 50
_WORDS_TO_CORRECT = 20
_NUMERALS = {"1": "i", "2": "ii", "3": "iii"}


@dataclass(frozen=True)
class Term:
    word: str
    forms: dict[Language, int]  # its number in each language of the visible material that has it
    respelt: bool = False


class Question:
    def __init__(self, text: str, language: Language, view: View) -> None:
        self.foreign_rows = ~view.index.rows_in[language]
        # The language of a short message is a guess, so a foreign one is also read as the material's.
        self.subject = subject_of(text, {language} if language in view.languages else {language, *view.languages})
        readings = {word: _read(word, language, view) for word in set(self.subject.words)}
        sequence = _in_context([term for word in self.subject.words for term in readings[word]], language, view)
        self.terms = list({tuple(term.forms.values()) or term.word: term for term in sequence}.values())
        self.pairs = list(dict.fromkeys(_pair_forms(*neighbours, language, view) for neighbours in pairwise(sequence)))
        forms = [tuple(term.forms.values()) for term in self.terms]
        self.term_matches = view.index.terms.matches(forms, view.rows)
        self.heading_matches = view.index.headings.matches(forms, view.rows)
        self.pair_matches = view.index.pairs.matches(self.pairs, view.rows)
        self.unmet_pairs = sum(not _meet(*neighbours, view) for neighbours in pairwise(sequence[:LONGEST_PHRASE]))
        self.defined, self.partly_defined = _definitions(sequence, language, view)
        self.is_identifier = bool(_IDENTIFIER.fullmatch(text.strip())) or self._is_written_as_code(view)

    def _is_written_as_code(self, view: View) -> bool:
        """Whether it is about one word only, which the material sets as code, such as `None`."""
        if len(self.terms) != 1 or len(word := self.terms[0].word) < 2:
            return False
        texts = (view.index.passages[row].text.lower() for row in self.term_matches.rows[:_PASSAGES_TO_SCAN])
        return any(f"`{word}`" in text or f"`{word}(" in text for text in texts)


def _read(word: str, language: Language, view: View) -> list[Term]:
    forms = {other: number for other in view.languages if (number := _number(word, other, view)) is not None}
    if forms or not word.isalpha():
        return [Term(word, forms)]
    return _split(word, view) or [Term(word, _respell(word, language, view), respelt=True)]


def _in_context(sequence: list[Term], language: Language, view: View) -> list[Term]:
    """A neighbour vouches for a bolder correction, if the material has the two together: "brek even", "tipo 2"."""
    for place, term in enumerate(sequence[:_WORDS_TO_CORRECT]):
        if language not in view.languages or (term.forms and not term.respelt and term.word not in _NUMERALS):
            continue
        before, after = (
            [other.forms[language] for other in others if language in other.forms]
            for others in (sequence[max(0, place - 1) : place], sequence[place + 1 : place + 2])
        )
        vocabulary = view.index.vocabularies[language]
        for guess in vocabulary.guesses(_NUMERALS.get(term.word, term.word)) if before or after else []:
            if any(view.knows_pair(one, guess) for one in before) or any(view.knows_pair(guess, one) for one in after):
                sequence[place] = Term(term.word, {language: guess})
                break
    return sequence


def _number(word: str, language: Language, view: View) -> int | None:
    number = view.index.vocabularies[language].term_of(word)
    return number if number is not None and view.knows(number) else None


def _split(word: str, view: View) -> list[Term]:
    """The two words of the material that were typed as one, as in "breakeven"."""
    for language in view.languages:
        for cut in range(3, min(len(word) - 2, 15)):
            first = view.index.vocabularies[language].words.get(word[:cut])
            second = None if first is None else _number(word[cut:], language, view)
            if first is not None and second is not None and view.knows_pair(first, second):
                return [Term(word[:cut], {language: first}), Term(word[cut:], {language: second})]
    return []


def _respell(word: str, language: Language, view: View) -> dict[Language, int]:
    """The material's nearest word: a typo put right or, in another language, a cognate such as "función"."""
    forms = {}
    for other in view.languages:
        vocabulary = view.index.vocabularies[other]
        near = vocabulary.corrections(word) if other == language else vocabulary.cognates(word, language)
        if (term := next(filter(view.knows, near), None)) is not None:
            forms[other] = term
    return forms


def _pair_forms(first: Term, second: Term, language: Language, view: View) -> tuple[int, ...]:
    """The other language mostly turns a pair around: "costos fijos", "fixed costs"."""
    both = [(key, form, second.forms[key]) for key, form in first.forms.items() if key in second.forms]
    return tuple(
        pair(one, other) if key == language or view.knows_pair(one, other) else pair(other, one)
        for key, one, other in both
    )


def _meet(first: Term, second: Term, view: View) -> bool:
    """In either order: "a Python list", "lists in Python"."""
    both = [(form, second.forms[key]) for key, form in first.forms.items() if key in second.forms]
    return any(view.knows_pair(one, other) or view.knows_pair(other, one) for one, other in both)


def _definitions(sequence: list[Term], asked_in: Language, view: View) -> tuple[Scores, Scores]:
    """For each passage: how surely it defines the whole subject, and how much of the subject it defines."""
    whole, part = np.zeros(len(view.rows)), np.zeros(len(view.rows))
    readings = [(language, sequence) for language in view.languages]
    readings += [(language, sequence[::-1]) for language in view.languages if language != asked_in]
    for language, terms in readings:
        numbers = tuple(term.forms.get(language, -1) for term in terms)
        for size in {*range(1, LONGEST_PHRASE + 1), len(numbers)}:
            for phrase in {numbers[start : start + size] for start in range(len(numbers) - size + 1)}:
                for row, certainty in view.index.definitions.get(phrase, {}).items():
                    part[row] = max(part[row], certainty * size / len(numbers))
                    if phrase == numbers:
                        whole[row] = certainty
    return whole * view.rows, part * view.rows
