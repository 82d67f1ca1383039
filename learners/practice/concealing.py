"""What may be said about an open question without answering it."""

import random
import re

from domain.exercises import Exercise, Kind, right_answer
from domain.text import fold, words
from domain.vocabulary import Language
from knowledge.terms import terms_of

_REFERS_TO_OTHERS = re.compile(r"\b(?:above|below|both|neither|anteriores|ambas|ambos|[a-e] (?:and|y) [a-e])\b")
_NUMBER = re.compile(r"\d+(?:\.\d+)?")
_MOST_OF_THE_KEY = 0.75


def gives_away(name: str, exercise: Exercise, language: Language) -> bool:
    """Whether the name of a concept or a heading points at the key."""
    if exercise.kind not in (Kind.CHOICE, Kind.SHORT):
        return False
    key = right_answer(exercise)
    if set(words(key)) <= set(words(name)):  # a keyword such as "for" has no terms
        return True
    named, answer = terms_of(name, language), terms_of(key, language)
    return bool(answer) and (answer <= named or bool(named & answer - terms_of(exercise.stem, language)))


def holds_key(passage: str, exercise: Exercise, language: Language) -> bool:
    """Whether a passage has most of the words of a right answer or, for true or false, of the statement."""
    said, terms = set(words(passage)), terms_of(passage, language)

    def is_held(key: str) -> bool:
        wanted = terms_of(key, language)
        return len(wanted & terms) >= _MOST_OF_THE_KEY * len(wanted) if wanted else set(words(key)) <= said

    if exercise.kind is Kind.NUMERICAL:
        return right_answer(exercise).replace("\\", "").split()[0] in _NUMBER.findall(passage.replace(",", ""))
    return any(is_held(key) for key in _keys(exercise) if words(key))


def _keys(exercise: Exercise) -> list[str]:
    texts = {option.id: option.text for option in exercise.options}
    if exercise.kind is Kind.TRUE_FALSE:
        return [exercise.stem]
    if exercise.kind is Kind.MATCHING:
        return [f"{prompt.text} {texts[exercise.pairs[prompt.id]]}" for prompt in exercise.prompts]
    return [texts.get(answer.value, answer.value) for answer in exercise.answers if answer.credit > 0]


def shuffled(exercise: Exercise, seed: int) -> Exercise:
    """A new order each time, so that a review tests more than the memory of a letter. An author's own order stays."""
    ids = [option.id for option in exercise.options]
    is_authors_order = ids != sorted(ids) or any(_REFERS_TO_OTHERS.search(fold(o.text)) for o in exercise.options)
    if exercise.kind is Kind.TRUE_FALSE or is_authors_order:
        return exercise
    return exercise.model_copy(update={"options": random.Random(seed).sample(exercise.options, len(ids))})
