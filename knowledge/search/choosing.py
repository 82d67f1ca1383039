"""Which few passages an answer should rest on.

Ranking finds the right documents, and spreads its hits over them. An answer needs the very passages that say the
thing, so the best candidates are read again, sentence by sentence.
"""

import re
from functools import lru_cache

import numpy as np

from domain.bloom import Bloom
from domain.text import fold
from domain.vocabulary import Language
from knowledge.definitions import FIRM, defined_phrases
from knowledge.search.bm25 import Scores, idf
from knowledge.search.fusion import best_rows
from knowledge.search.index import SENTENCE_END
from knowledge.search.question import Question
from knowledge.search.view import View
from knowledge.terms import words

_BY_RANK, _BY_WORDS, _BY_DEFINITION = 16, 6, 12  # candidates

# Beside the fused score as a share of the best, whose weight is 1.
_IN_ONE_SENTENCE = 0.4
_COSINE = 0.5
_DEFINES, _DEFINES_A_PART = 0.5, 0.1
_INTRODUCES = 0.5
_EXAMPLE = 0.3
_HARD = 0.4
_SCRAP = 0.2
_FURTHEST_BEHIND = 0.45

_PASSAGES_REMEMBERED = 4096
_SHORT = 120  # characters
_PICTURE = re.compile(r"\[Imagen?\b[^\[\]]*\]?|^[^\[\]]*\]")  # or the end of one that began a passage earlier
_PASSIVE = re.compile(r"\b(?:is|are|es|son) (?:\w+(?:ed|ly|[ai]d[oa]s?|mente)|not|also)\b")  # "is calculated when…"
_FIGURE = re.compile(r"\d[\d.,]*")
_MANY_FIGURES = 5
_ASKS_FOR_EXAMPLE = re.compile(r"\b(?:examples?|ejemplos?)\b(?! \d)")
_SAYS_EXAMPLE = re.compile(r"\b(?:examples?|for instance|suppose|assume|consider|ejemplos?|supong\w+|considere)\b")


def asks_for_example(text: str) -> bool:
    return bool(_ASKS_FOR_EXAMPLE.search(fold(text[:_SHORT])))


def choose(
    question: Question,
    scores: Scores,
    cosines: Scores | None,
    view: View,
    *,
    introduction: int | None,
    wants_example: bool = False,
    wants_simple: bool = False,
) -> list[int]:
    """Rows with a finite score, best first. `introduction` is the passage where the concept graph finds the subject."""
    index = view.index
    by_words = question.term_matches.bm25(index.lengths, view.rows)
    wants_definition = question.subject.wants_definition and not wants_example
    defined = question.defined * wants_definition
    introducing = index.rows_of([introduction] if introduction and wants_definition else []).tolist()
    rows = np.unique(
        [
            *(row for row in introducing if row >= 0 and np.isfinite(scores[row])),
            *best_rows(scores, _BY_RANK),
            *best_rows(np.where(np.isfinite(scores), by_words, -np.inf), _BY_WORDS),
            *best_rows(np.where(defined > 0, scores, -np.inf), _BY_DEFINITION),
        ]
    )
    passages = [index.passages[row] for row in rows]
    merits = (
        scores[rows] / max(float(scores.max()), 1e-9)
        + _IN_ONE_SENTENCE * _in_one_sentence(question, rows.tolist(), view)
        + _DEFINES * _how_well_defined(question, rows.tolist(), defined, view)
        + _INTRODUCES * np.isin(rows, introducing)
        + _DEFINES_A_PART * question.partly_defined[rows] * wants_definition
        - _SCRAP * np.array([_is_scrap(passage.text) and not passage.term for passage in passages])
    )
    if cosines is not None:
        merits += _COSINE * cosines[rows]
    are_examples = np.array([is_example(passage.text) for passage in passages])
    if wants_example:
        merits = merits / 2 + _EXAMPLE * (2 * are_examples + (index.blooms[rows] == Bloom.APPLY))
    elif question.subject.is_a_name:
        merits -= _EXAMPLE * are_examples
    if wants_simple:
        merits -= _HARD * np.array([_hardness(passage.text, passage.bloom) for passage in passages])
    order = np.argsort(-merits, kind="stable")
    return [int(rows[place]) for place in order if merits[place] >= merits.max() - _FURTHEST_BEHIND]


def _in_one_sentence(question: Question, rows: list[int], view: View) -> Scores:
    """The largest share of the question's terms, by rarity, that one sentence of each passage holds."""
    rarity = idf(np.bincount(question.term_matches.terms, minlength=len(question.terms)), view.size).tolist()
    shares = []
    for passage in (view.index.passages[row] for row in rows):
        language = passage.document.language
        known = view.index.vocabularies[language].words
        weights = {term.forms.get(language, -1): rare for term, rare in zip(question.terms, rarity, strict=True)}
        held = ({known.get(word, -2) for word in sentence.split()} for sentence in _folded_sentences(passage.text))
        shares.append(max(sum(map(weights.__getitem__, terms & weights.keys())) for terms in held) / (sum(rarity) or 1))
    return np.array(shares)


@lru_cache(maxsize=_PASSAGES_REMEMBERED)
def _folded_sentences(text: str) -> list[str]:
    return [" ".join(words(sentence)) for sentence in SENTENCE_END.split(text)]


def _how_well_defined(question: Question, rows: list[int], defined: Scores, view: View) -> Scores:
    """Best in a sentence that opens with the subject and speaks in general, and where the course first does so."""
    qualities = np.zeros(len(rows))
    for place, row in enumerate(rows):
        passage = view.index.passages[row]
        if defined[row] and passage.term:
            qualities[place] = 1
        elif defined[row]:
            language = passage.document.language
            known = view.index.vocabularies[language].words
            subject = {term.forms.get(language) for term in question.terms}
            best = max(_defines(text, subject, known, language) for text in SENTENCE_END.split(passage.text))
            qualities[place] = best + defined[row] / 5
    if qualities.max() > 0:
        qualities[np.argmax(qualities >= 0.8 * qualities.max())] += 0.3
    return qualities


def _defines(sentence: str, subject: set[int | None], known: dict[str, int], language: Language) -> float:
    phrases = defined_phrases(sentence, "", language)
    certainty = max((sure for phrase, sure in phrases.items() if set(map(known.get, phrase)) == subject), default=0)
    found = words(sentence)
    opens = any(known.get(word) in subject for word in found[:2])
    is_general = len(found) >= 8 and not any(word.isdigit() for word in found)
    if certainty < FIRM and _PASSIVE.search(" ".join(found)):
        certainty = 0
    return certainty * (1 if opens else 0.6) * (1 if is_general else 0.5)


@lru_cache(maxsize=_PASSAGES_REMEMBERED)
def is_example(text: str) -> bool:
    return bool(_SAYS_EXAMPLE.search(fold(text[:_SHORT]))) or len(_FIGURE.findall(text)) >= _MANY_FIGURES


def _hardness(text: str, bloom: int) -> float:
    """From 0 to 1, by its Bloom level and its LIX readability: long sentences and long words."""
    found = words(text)
    lix = len(found) / len(SENTENCE_END.split(text)) + 100 * sum(len(word) > 6 for word in found) / max(1, len(found))
    return (min(1, max(0, (lix - 25) / 40)) + 1 - Bloom.REMEMBER.fit(bloom)) / 2


def _is_scrap(text: str) -> bool:
    """It says little alone: a line, a picture's description, or a lead-in to something that is missing."""
    prose = _PICTURE.sub("", text).strip()
    return len(prose) < max(_SHORT, len(text) / 2) or prose.endswith(":")
