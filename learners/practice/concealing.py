"""What may be said about an open question without answering it."""

import random
import re

from domain.exercises import Exercise, Kind, right_answer
from domain.text import fold, words
from domain.vocabulary import Language
from knowledge.terms import terms_of

_REFERS_TO_OTHERS = re.compile(r"\b(?:above|below|both|neither|anteriores|ambas|ambos|[a-e] (?:and|y) [a-e])\b")


def gives_away(name: str, exercise: Exercise, language: Language) -> bool:
    """Whether the name of a concept or a heading points at the key."""
    if exercise.kind not in (Kind.CHOICE, Kind.SHORT):
        return False
    key = right_answer(exercise)
    if set(words(key)) <= set(words(name)):  # a keyword such as "for" has no terms
        return True
    named, answer = terms_of(name, language), terms_of(key, language)
    return bool(answer) and (answer <= named or bool(named & answer - terms_of(exercise.stem, language)))


def shuffled(exercise: Exercise, seed: int) -> Exercise:
    """A new order each time, so that a review tests more than the memory of a letter. An author's own order stays."""
    ids = [option.id for option in exercise.options]
    is_authors_order = ids != sorted(ids) or any(_REFERS_TO_OTHERS.search(fold(o.text)) for o in exercise.options)
    if exercise.kind is Kind.TRUE_FALSE or is_authors_order:
        return exercise
    return exercise.model_copy(update={"options": random.Random(seed).sample(exercise.options, len(ids))})
