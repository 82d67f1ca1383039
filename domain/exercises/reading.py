"""Reading a typed message as a response. In doubt it is not one: the question then stays open and nothing is lost."""

import re
from collections.abc import Mapping

from domain.exercises.exercise import Exercise, Kind, Response
from domain.exercises.picking import Picker
from domain.exercises.quantities import read_quantity
from domain.exercises.short_answers import answer_for, has_wildcard, literal, squeezed
from domain.exercises.wording import (
    LONGEST_ANSWER,
    WORDS,
    asks_for_something,
    core,
    cores,
    mentions_request,
    without_article,
)
from domain.text import words

_LEADS_TO_NUMBER = re.compile(r"(?:^|\b(?:is|are|be|at|of|es|son|seria|vale|de|usd|eur|gbp)|:) ?[$€£¥~]?$", re.I)
_BETWEEN_SIDES = re.compile(r" ?(?:--?>|=>|→|=|:) ?| [-–] |(?<=\d)[-.)] ?")
_LINKS = {*WORDS["conjunctions"], *WORDS["pairing"]}
_LONGEST_UNIT = 4  # words
_LONGEST_GUESS = 2  # words, when it is put as a question
_SPARE_WORDS = 3  # by which a wrong short answer may be longer than the right one


def read_response(exercise: Exercise, message: str, labels: Mapping[str, str] | None = None) -> Response | None:
    """`labels` gives the label that each option and prompt was shown with, by its id and in the order shown."""
    message = message.strip()
    if not message or len(message) > LONGEST_ANSWER:
        return None
    if exercise.kind is Kind.SHORT:
        return Response(text=message) if _is_short_answer(exercise, message) else None
    if exercise.kind is Kind.NUMERICAL:
        return Response(text=message) if _is_number(message) else None
    options = Picker(exercise.options, labels or exercise.labels, true_false=exercise.kind is Kind.TRUE_FALSE)
    if exercise.kind is Kind.MATCHING:
        pairs = _pairs(Picker(exercise.prompts, labels or exercise.labels), options, message)
        return Response(pairs=pairs) if pairs else None
    chosen = _options(options, message, exercise.multiple)
    return Response(options=chosen) if chosen and (exercise.multiple or len(chosen) == 1) else None


def _is_short_answer(exercise: Exercise, message: str) -> bool:
    answer, text = answer_for(exercise, message), core(message)
    if answer and (not has_wildcard(answer.value) or squeezed(text) == squeezed(literal(answer.value))):
        return True
    if asks_for_something(text) or " ".join(words(text)) in WORDS["chatter"]:
        return False
    length = len(without_article(text).split())
    expected = max(len(literal(answer.value).split()) for answer in exercise.answers)
    if "?" in message:
        return length <= max(_LONGEST_GUESS, expected) and not _is_about_question(text, exercise)
    is_foreseen = answer is not None and bool(literal(answer.value))
    return is_foreseen or (length <= expected + _SPARE_WORDS and any(sign.isascii() for sign in text))


def _is_about_question(text: str, exercise: Exercise) -> bool:
    """Such as "overhead?", when the question has that word."""
    return set(words(without_article(text))) <= set(words(exercise.stem))


def _is_number(message: str) -> bool:
    quantity = read_quantity(message)
    if quantity is None or asks_for_something(core(message)):
        return False
    if "?" in message and len(words(quantity.before)) > 1:  # "the price is 20?" checks a given
        return False
    has_alternative = {"or", "o", "and", "y"} & set(words(quantity.after))
    is_unit = len(quantity.after.split()) <= _LONGEST_UNIT and not has_alternative
    return is_unit and bool(_LEADS_TO_NUMBER.search(quantity.before) or quantity.before.lower() in WORDS["articles"])


def _options(picker: Picker, message: str, multiple: bool) -> list[str]:
    for text in cores(message):
        if chosen := picker.several(text, multiple):
            return chosen
    if "?" in message:
        return []
    head, *comment = re.split(r"[,;.:] | [-–—] ", core(message), maxsplit=1)
    if comment and not multiple and not mentions_request(comment[0]) and not picker.is_named_in(comment[0]):
        is_reply = words(head) in (["yes"], ["no"], ["si"]) and asks_for_something(comment[0])
        return [] if is_reply else picker.several(head, multiple)
    return [] if asks_for_something(core(message)) else picker.by_part(core(message))


def _pairs(prompts: Picker, options: Picker, message: str) -> dict[str, str]:
    text = core(re.sub(r"\s*\n\s*", ", ", message))
    tokens = [token for token in re.findall(r"\d+|[^\W\d]+", text.lower()) if token not in _LINKS]
    if len(tokens) == len(prompts.ids) and all(token in options.by_label for token in tokens):
        return {prompt: options.by_label[token] for prompt, token in zip(prompts.ids, tokens, strict=True)}
    if len(tokens) % 2 == 0 and all(token in options.by_label or token in prompts.by_label for token in tokens):
        sides = list(zip(tokens[::2], tokens[1::2], strict=True))
    else:
        parts = (_BETWEEN_SIDES.split(part, maxsplit=1) for part in re.split("[,;] ", text))
        sides = [(left, "".join(right)) for left, *right in parts]
    pairs = {}
    for left, right in sides:
        prompt, option = prompts.one(left), options.one(right)
        if not (prompt and option):
            prompt, option = prompts.one(right), options.one(left)
        if not (prompt and option) or prompt in pairs:
            return {}
        pairs[prompt] = option
    return pairs
