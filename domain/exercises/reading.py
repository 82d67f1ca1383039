"""Reading a typed message as a response. In doubt it is not one: the question then stays open and nothing is lost."""

import re
from collections.abc import Mapping

from domain.exercises.exercise import Exercise, Kind, Response
from domain.exercises.marking import is_foreseen, mark
from domain.exercises.picking import Picker
from domain.exercises.quantities import Quantity, read_quantity
from domain.exercises.short_answers import answer_for, has_wildcard, literal, may_be_right, squeezed
from domain.exercises.wording import (
    FRAMING,
    LONGEST_ANSWER,
    WORDS,
    asks_for_something,
    core,
    cores,
    has_any,
    mentions_request,
    without_article,
)
from domain.text import words

_LEADS_TO_NUMBER = re.compile(r"(?:^|\b(?:is|are|be|at|of|es|son|seria|vale|de|usd|eur|gbp)|:) ?[$€£¥~]?$", re.I)
_BETWEEN_SIDES = re.compile(r" ?(?:--?>|=>|→|=|:) ?| [-–] |(?<=\d)[-.)] ?")
_COMMENT = re.compile(r"[,;.:] | [-–—] ")
_DOUBT = re.compile(r"not sure", re.IGNORECASE)
_LINKS = {*WORDS["conjunctions"], *WORDS["pairing"]}
_LONGEST_UNIT = 4  # words
_LONGEST_GUESS = 2  # words, when it is put as a question
_LONGEST_WAVERING = 4  # words
_LONGEST_STATEMENT = 20  # words
_SPARE_WORDS = 3  # by which a wrong short answer may be longer than the right one


def read_response(exercise: Exercise, message: str, labels: Mapping[str, str] | None = None) -> Response | None:
    """`labels` gives the label that each option and prompt was shown with, by its id and in the order shown."""
    message = message.strip()
    if not message or len(message) > LONGEST_ANSWER:
        return None
    if exercise.kind is Kind.SHORT:
        return Response(text=message) if _is_short_answer(exercise, message) else None
    if exercise.kind is Kind.NUMERICAL:
        return Response(text=message) if _is_number(exercise, message) else None
    options = Picker(exercise.options, labels or exercise.labels, true_false=exercise.kind is Kind.TRUE_FALSE)
    if exercise.kind is Kind.MATCHING:
        pairs = _pairs(Picker(exercise.prompts, labels or exercise.labels), options, message)
        return Response(pairs=pairs) if pairs else None
    chosen = _options(options, message, exercise.multiple)
    return Response(options=chosen) if chosen and (exercise.multiple or len(chosen) == 1) else None


def read_late_response(exercise: Exercise, message: str) -> Response | None:
    """Once the talk has moved on, "yes" or a topic's name is about that: only what the key foresees is an answer."""
    response = read_response(exercise, message)
    if response is None or response.pairs:
        return response
    if response.text:
        return response if is_foreseen(exercise, response.text) else None
    is_true_false = exercise.kind is Kind.TRUE_FALSE
    picker = Picker(exercise.options, exercise.labels, true_false=is_true_false)
    head = _COMMENT.split(core(message), maxsplit=1)[0]
    is_named = any(picker.several(text, exercise.multiple) for text in (*cores(message), head))
    return response if is_named or (not is_true_false and mark(exercise, response).score) else None


def is_statement(message: str) -> bool:
    """Whether a message is brief and asks for nothing. Wavering, as in "b or c?", is no question."""
    text, length = core(message), len(message.split())
    is_wavering = length <= _LONGEST_WAVERING and has_any("alternatives", message)
    is_request = asks_for_something(text) or mentions_request(_DOUBT.sub("", message))
    return length <= _LONGEST_STATEMENT and not is_request and ("?" not in message or is_wavering)


def _is_short_answer(exercise: Exercise, message: str) -> bool:
    answer, text = answer_for(exercise, message), core(message)
    if answer and (not has_wildcard(answer.value) or squeezed(text) == squeezed(literal(answer.value))):
        return True
    if asks_for_something(text) or " ".join(words(text)) in WORDS["chatter"] or may_be_right(exercise, message):
        return False
    if has_any("alternatives", text) or mentions_request(_DOUBT.sub("", message)):
        return False
    length = len(without_article(text).split())
    expected = max(len(literal(answer.value).split()) for answer in exercise.answers)
    if "?" in message:
        return length <= max(_LONGEST_GUESS, expected) and not _is_about_question(text, exercise)
    is_term = length <= expected + _SPARE_WORDS and not (has_any("conversation", text) or has_any("negations", text))
    return is_foreseen(exercise, message) or (is_term and any(sign.isascii() for sign in text))


def _is_about_question(text: str, exercise: Exercise) -> bool:
    """Such as "overhead?", when the question has that word."""
    return set(words(without_article(text))) <= set(words(exercise.stem))


def _is_number(exercise: Exercise, message: str) -> bool:
    quantity = read_quantity(message)
    if quantity is None or _asks(core(message)):
        return False
    if "?" in message and len(words(quantity.before)) > 1:  # "the price is 20?" checks a given
        return False
    around, last_before = f"{quantity.before} {quantity.after}", " ".join(words(quantity.before)[-1:])
    is_one_of_several = has_any("alternatives", around) or has_any("conjunctions", quantity.after)
    if is_one_of_several or has_any("negations", around) or last_before in WORDS["places"]:
        return False
    if len(quantity.after.split()) > _LONGEST_UNIT:
        return False
    return bool(mark(exercise, Response(text=message)).score) or _is_plain_attempt(exercise, quantity)


def _is_plain_attempt(exercise: Exercise, quantity: Quantity) -> bool:
    """A number in a unit that the question does not have may be right in that unit, or be "2 minutes" of a pause."""
    asked, unit = set(words(" ".join([exercise.stem, *exercise.units]))), words(quantity.after)[:1]
    if not set(unit) <= asked.union(FRAMING, WORDS["money"], ["units", "unidades"]):
        return False
    givens = filter(None, map(read_quantity, exercise.stem.split()))
    if len(words(quantity.before)) > 1 and any(given.values & quantity.values for given in givens):
        return False  # "a mug sells for 10 dollars" is thinking aloud
    is_led = _LEADS_TO_NUMBER.search(quantity.before) or quantity.before.lower() in WORDS["articles"]
    return bool(is_led) or (bool(unit) and set(words(quantity.before)) <= asked | FRAMING)


def _asks(text: str) -> bool:
    """An answer such as "I would use a loop" only begins like a request."""
    return mentions_request(text) or (asks_for_something(text) and words(text)[0] not in ("i", "me"))


def _options(picker: Picker, message: str, multiple: bool) -> list[str]:
    for text in cores(message):
        if chosen := picker.several(text, multiple) or picker.by_yes_or_no(text):
            return chosen
    if "?" in message:
        return []
    head, *comment = _COMMENT.split(core(message), maxsplit=1)
    if comment and not multiple and not mentions_request(comment[0]) and not picker.is_named_in(comment[0]):
        is_reply = words(head) in (["yes"], ["no"], ["si"]) and asks_for_something(comment[0])
        return [] if is_reply else picker.several(head, multiple) or picker.by_yes_or_no(head)
    return [] if _asks(core(message)) else picker.by_part(core(message))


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
