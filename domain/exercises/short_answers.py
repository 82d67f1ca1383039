"""Comparing a typed answer with the texts of a key."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from rapidfuzz.distance import OSA

from domain.exercises.exercise import ANYTHING, Answer, Exercise
from domain.exercises.wording import BLANK, FRAMING, WORDS, core, cores, has_any, plain, without_article
from domain.text import fold, words

_WILDCARD = re.compile(r"(?<!\\)\*")
_IGNORED = re.compile(r"[\u0300-\u036f'’‘´\"“”`]|(?<=[^\W\d])[-‐–](?=[^\W\d])|(?<=\w) ?\( ?\)$|(?<!\d) | (?!\d)")
_AROUND_BLANK = re.compile(rf"(?:\b(\w+) )?(?:{BLANK.pattern})(?: (\w+))?")
_AROUND_A_WORD = ".,;:!?¿¡<>\"'`“”‘’«»"
_SHORTEST_WITH_A_TYPO = 8  # letters; a shorter word is too often one letter from another
_LONGEST_TERM = 8  # words
_LONGEST_SENTENCE = 25  # words


def answer_for(exercise: Exercise, text: str) -> Answer | None:
    """The first line of the key that fits. One typed to the letter wins, so a key can tell "si" from "sí"."""
    typed = [each if exercise.case_sensitive else each.casefold() for each in cores(text)]
    for answer in exercise.answers:
        value = literal(answer.value) if exercise.case_sensitive else literal(answer.value).casefold()
        if not has_wildcard(answer.value) and value in typed:
            return answer
    forms = {squeezed(form, exercise.case_sensitive) for each in typed for form in _forms(each, exercise.stem)}
    catch_all = next((answer for answer in exercise.answers if not literal(answer.value)), None)
    return _fitting(exercise, forms) or _in_a_sentence(exercise, text) or catch_all


def may_be_right(exercise: Exercise, text: str) -> bool:
    """Whether it holds a right answer among words that may change its meaning, and is nothing that the key foresees."""
    answer = answer_for(exercise, text)
    if answer and literal(answer.value):
        return False
    return any(held.credit > 0 for _, held, _ in _answers_within(exercise, text))


def has_wildcard(pattern: str) -> bool:
    return bool(_WILDCARD.search(pattern))


def literal(pattern: str) -> str:
    """The shortest text that a pattern accepts."""
    return " ".join(" ".join(_WILDCARD.split(pattern)).replace("\\*", ANYTHING).split())


def squeezed(text: str, keep_case: bool = False) -> str:
    """Without accents, quotes, hyphens in words, a function's brackets, or spaces other than between digits."""
    decomposed = unicodedata.normalize("NFKD", " ".join(text.split()).replace("−", "-"))
    return _IGNORED.sub("", decomposed if keep_case else decomposed.casefold()) or text


def _fitting(exercise: Exercise, forms: set[str]) -> Answer | None:
    answers = [answer for answer in exercise.answers if literal(answer.value)]
    if exact := next((answer for answer in answers if _fits(answer.value, forms, exercise.case_sensitive)), None):
        return exact
    near = [answer for answer in answers if not exercise.case_sensitive and _is_mistyped(answer.value, forms)]
    return near[0] if near and all(answer.credit > 0 for answer in near) else None


def _is_mistyped(pattern: str, forms: set[str]) -> bool:
    key = squeezed(without_article(pattern))
    is_long = key.isalpha() and len(key) >= _SHORTEST_WITH_A_TYPO
    return is_long and any(form.isalpha() and form[0] == key[0] and OSA.distance(form, key) == 1 for form in forms)


def _in_a_sentence(exercise: Exercise, text: str) -> Answer | None:
    """As in "we call that the margin of safety", or "NameError: name 'x' is not defined"."""
    sentence, _, detail = core(text).partition(": ")
    asked = set(words(exercise.stem)).difference(WORDS["negations"], WORDS["alternatives"], WORDS["conjunctions"])
    for before, answer, after in _answers_within(exercise, sentence):
        others = (other for part in (*before, *after, detail) for _, other, _ in _answers_within(exercise, part))
        if _only_frames(before[::-1], asked) and _only_frames(after, asked):
            is_one_guess = all(other.credit == answer.credit for other in others)
            return answer if is_one_guess and not has_any("alternatives", detail) else None
    return None


def _only_frames(outwards: list[str], asked: set[str]) -> bool:
    """The question's own words may stand in the sentence, but not where they would make the term a longer one."""
    said = [fold(token) for token in outwards]
    neighbour = next((word for word in said if word not in ("of", "de", "del")), None)
    return (neighbour is None or neighbour in FRAMING) and set(said) <= FRAMING | asked


def _answers_within(exercise: Exercise, text: str) -> Iterator[tuple[list[str], Answer, list[str]]]:
    """Each with the words before and after it, the longest first."""
    tokens = [token.strip(_AROUND_A_WORD) or token for token in re.sub(r"(?<=\w)[/,](?=[^\W\d])", " / ", text).split()]
    if len(tokens) > _LONGEST_SENTENCE:
        return
    for size in range(min(_LONGEST_TERM, len(tokens)), 0, -1):
        for start in range(len(tokens) - size + 1):
            forms = _forms(" ".join(tokens[start : start + size]), exercise.stem)
            if answer := _fitting(exercise, {squeezed(form, exercise.case_sensitive) for form in forms}):
                yield tokens[:start], answer, tokens[start + size :]


def _forms(text: str, stem: str) -> set[str]:
    """Also without the question's own noun: "contribution margin" answers "It is the … margin"."""
    bare = without_article(text)
    tokens, nouns = bare.split(), _nouns(stem)
    ends = [(tokens[0], tokens[1:]), (tokens[-1], tokens[:-1])] if len(tokens) > 1 else []
    return {text, bare, *(" ".join(rest) for end, rest in ends if fold(end) in nouns)}


@lru_cache(maxsize=32)
def _nouns(stem: str) -> set[str]:
    after_which = {noun for word, noun in pairwise(words(stem)) if word in WORDS["which"]}
    beside_blank = {word for pair in _AROUND_BLANK.findall(fold(plain(stem))) for word in pair}
    return (after_which | beside_blank) - set(WORDS["negations"])


def _fits(pattern: str, forms: set[str], keep_case: bool) -> bool:
    unpunctuated = pattern.rstrip(".") if re.search(r"\w\.$", pattern) else pattern
    for wording in {pattern, unpunctuated, without_article(unpunctuated)}:
        parts = [squeezed(part.replace("\\*", ANYTHING).strip(), keep_case) for part in _WILDCARD.split(wording)]
        if any(_holds_in_order(form, parts) for form in forms):
            return True
    return False


def _holds_in_order(text: str, parts: list[str]) -> bool:
    if len(parts) == 1:
        return text == parts[0]
    first, *middle, last = parts
    position = len(first)
    for part in middle:
        if (found := text.find(part, position)) < 0:
            return False
        position = found + len(part)
    return text.startswith(first) and text[position:].endswith(last)
