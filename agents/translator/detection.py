"""English or Spanish? Common words decide, and letter statistics tip the balance."""

import math
import re
import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from langdetect.detector_factory import PROFILES_DIRECTORY, DetectorFactory
from langdetect.lang_detect_exception import LangDetectException

from domain.pasted import QUOTATION, replace_pasted
from domain.text import fold, words
from domain.vocabulary import Language

# Evidence is a signed sum: above zero for Spanish, below for English.
_WORD_WEIGHTS = {"sentence": 1.2, "hint": 0.4}
# Spanish speakers borrow English terms far more often than the reverse.
_DIRECTIONS = {Language.SPANISH: 1.25, Language.ENGLISH: -1.0}
_EVIDENCE_TO_SWITCH = 1.5
_BEYOND_DOUBT = 3.0  # the letters, which are slow to weigh, could then change nothing
_WORDS_READ = 80

_LANGUAGE_REQUEST = re.compile(
    r"(?:^|\b(?:explain|answer|reply|respond|write|again|expli\w+|respond\w+|contesta\w*|escribe\w*|di[lm]\w+) "
    r"(?:\w+ ){0,3})(?:in|en) (english|spanish|ingles|espanol|castellano)\b"
)
# With its formula, one such word is a whole sentence.
_MATHS_ORDER = re.compile(
    r"\s*(?:(?P<english>solve|calculate|compute|evaluate|simplify|factori[sz]e|expand|differentiate|integrate)"
    r"|resuelve|calcula|evalua|simplifica|factoriza|desarrolla|deriva|integra):? .*\d"
)
_SPANISH_MARKS = re.compile("[¿¡ñáéíóú]")
_NAME = re.compile(r"(?<=\w )[A-Z]\w+")  # "José" is spelled so in English too
_STRETCHED = re.compile(r"(\w)\1{2,}|(\w)\2\b")


@dataclass(frozen=True)
class Detection:
    language: Language
    confidence: float


def detect_language(text: str, fallback: Language, *, first_message: bool = False) -> Detection:
    """The language of `text`, or `fallback` when unsure.

    It takes a sentence to change the language of a conversation. A first message has none to change, so there a
    single "hola" decides.
    """
    prose = _own_words(text)
    if request := _LANGUAGE_REQUEST.search(fold(prose)):
        return Detection(Language.ENGLISH if request[1] in ("english", "ingles") else Language.SPANISH, 1.0)
    found = [word for word in words(prose) if word.isalpha()][:_WORDS_READ]
    weights = [weight for word in found if (weight := _weight_of(word))]
    marks = 0.8 * len(set(_SPANISH_MARKS.findall(_NAME.sub(" ", prose))))
    evidence = sum(weights) + min(marks, 1.6)
    if order := _MATHS_ORDER.match(fold(text)):
        ordered_in = Language.ENGLISH if order["english"] else Language.SPANISH
        if all(sign * _DIRECTIONS[ordered_in] >= 0 for sign in (*weights, marks)):
            return Detection(ordered_in, 0.9)
    has_letters = weights or marks or sum(map(len, found)) > 5  # fewer than that are noise
    if has_letters and abs(evidence) < _BEYOND_DOUBT:
        evidence += _letter_evidence(found) * (0.05 + 0.15 * min(len(found), 8))

    is_sentence = len(found) > 1 and bool(weights) and abs(evidence) >= _EVIDENCE_TO_SWITCH
    language = fallback
    if is_sentence or (first_message and abs(evidence) > 0.05):
        language = Language.SPANISH if evidence > 0 else Language.ENGLISH
    support = evidence if language is Language.SPANISH else -evidence
    return Detection(language, round(0.5 + 0.5 * math.tanh(max(support, 0) / 2), 3))


def _own_words(text: str) -> str:
    prose = replace_pasted(text, lambda _: " ")
    unquoted = QUOTATION.sub(" ", prose)
    return unquoted if words(unquoted) else prose


def _weight_of(word: str) -> float:
    weights = _word_weights()
    return weights.get(word) or weights.get(_STRETCHED.sub(r"\1\2", word), 0.0)


def _letter_evidence(found: list[str]) -> float:
    """From -1 for English to 1 for Spanish."""
    detector = _detectors().create()
    detector.append(" ".join(found))
    try:
        chances = {guess.lang: float(guess.prob) for guess in detector.get_probabilities()}
    except LangDetectException:  # letters that neither language has
        return 0.0
    return chances.get(Language.SPANISH, 0.0) - chances.get(Language.ENGLISH, 0.0)


@cache
def _word_weights() -> dict[str, float]:
    lists = tomllib.loads(Path(__file__).with_name("words.toml").read_text(encoding="utf-8"))
    return {
        word: direction * weight
        for language, direction in _DIRECTIONS.items()
        for kind, weight in _WORD_WEIGHTS.items()
        for word in lists[language][kind].split()
    }


@cache
def _detectors() -> DetectorFactory:
    factory = DetectorFactory()
    factory.load_json_profile([Path(PROFILES_DIRECTORY, code).read_text(encoding="utf-8") for code in Language])
    factory.set_seed(0)  # it samples at random
    return factory
