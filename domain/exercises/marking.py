"""Marking a response against the key."""

import math
import unicodedata

from domain.exercises.exercise import ANYTHING, FULL_CREDIT, Answer, Exercise, Kind, Marking, Response
from domain.exercises.quantities import Quantity, read_quantity
from domain.exercises.short_answers import answer_for, literal
from domain.exercises.wording import LONGEST_ANSWER, has_any
from domain.markdown import escape


def mark(exercise: Exercise, response: Response) -> Marking:
    given: list[Answer]
    if exercise.kind is Kind.MATCHING:
        right = sum(response.pairs.get(prompt) == option for prompt, option in exercise.pairs.items())
        score, given = right / len(exercise.pairs), []
    elif exercise.options:
        score, given = _mark_options(exercise, set(response.options))
    else:
        answer = _foreseen(exercise, response.text)
        score, given = (answer.credit, [answer]) if answer else (0, [])
    correct = score >= FULL_CREDIT
    mistakes = [answer for answer in given if answer.credit <= 0] if exercise.multiple else []
    return Marking(
        score=1 if correct else round(max(score, 0), 4),
        correct=correct,
        feedback="\n\n".join(dict.fromkeys(answer.feedback for answer in mistakes or given if answer.feedback)),
        right_answer=right_answer(exercise),
    )


def right_answer(exercise: Exercise) -> str:
    """In Markdown, on one line unless the options themselves have several."""
    texts = {option.id: option.text for option in exercise.options}
    if exercise.kind is Kind.MATCHING:
        return "; ".join(f"{prompt.text} → {texts[exercise.pairs[prompt.id]]}" for prompt in exercise.prompts)
    if exercise.multiple:
        return "; ".join(texts[answer.value] for answer in exercise.answers if answer.credit > 0)
    best = max(exercise.answers, key=lambda answer: answer.credit)
    if exercise.kind is Kind.NUMERICAL:
        unit = next((name for name, size in exercise.units.items() if size == 1), "")
        return escape(f"{best.value} {unit}")
    return texts[best.value] if texts else escape(literal(best.value))


def _mark_options(exercise: Exercise, chosen: set[str]) -> tuple[float, list[Answer]]:
    given = [answer for answer in exercise.answers if answer.value in chosen]
    if not exercise.multiple:
        return (given[0].credit, given) if len(given) == len(chosen) == 1 else (0, [])
    # Where the author set no penalty, ticking every box must still not earn full marks.
    share = 1 / sum(answer.credit > 0 for answer in exercise.answers)
    return sum(answer.credit or -share for answer in given), given


def is_foreseen(exercise: Exercise, text: str) -> bool:
    """Whether the key names this very answer, as right or as wrong."""
    answer = _foreseen(exercise, text)
    return answer is not None and bool(literal(answer.value))


def _foreseen(exercise: Exercise, text: str) -> Answer | None:
    if not text.strip() or len(text) > LONGEST_ANSWER:
        return None
    if exercise.kind is Kind.SHORT:
        return answer_for(exercise, text)
    quantity = read_quantity(text)
    if quantity is None:
        return None
    size = _size_of_unit(exercise, quantity)
    if size is None and has_any("cents", quantity.after) and not has_any("cents", exercise.stem):
        size = 100
    firsts = (
        next((a for a in exercise.answers if _is_near(value / (size or 1), a)), None) for value in quantity.values
    )
    best = max(filter(None, firsts), key=lambda answer: (answer.credit, answer.value != ANYTHING), default=None)
    if best and exercise.units and size is None and exercise.unit_penalty:
        return Answer(value=best.value, credit=best.credit * (1 - exercise.unit_penalty))
    return best


def _size_of_unit(exercise: Exercise, quantity: Quantity) -> float | None:
    """Case counts only where it tells two units apart, as with mW and MW."""
    units = {unicodedata.normalize("NFKC", name): size for name, size in exercise.units.items()}
    any_case = {name.casefold(): size for name, size in units.items()}
    typed = [quantity.after, *quantity.after.split()[:1], *quantity.before.split()[-1:]]
    return next(filter(None, (units.get(name) or any_case.get(name.casefold()) for name in typed)), None)


def _is_near(value: float, answer: Answer) -> bool:
    if answer.value == ANYTHING:
        return True
    distance = abs(value - float(answer.value))
    return distance <= answer.tolerance * (1 + 1e-9) or math.isclose(value, float(answer.value), rel_tol=1e-12)
