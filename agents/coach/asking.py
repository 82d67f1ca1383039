"""Putting a question, and helping with it."""

from agents.coach.voice import Voice
from domain.exercises import Exercise, Kind, Option, right_answer
from domain.practice import Card, Line, Named
from domain.vocabulary import Language

_SHORTEST_TO_SPELL = 4  # characters; the first letter of anything shorter is most of it
_GENERAL_HINTS = {
    Kind.CHOICE: "hint_statement",
    Kind.TRUE_FALSE: "hint_true_false",
    Kind.SHORT: "hint_recall",
    Kind.NUMERICAL: "hint_numerical",
    Kind.MATCHING: "hint_matching",
}


def card_of(exercise: Exercise, concept: Named | None, hint: str) -> Card:
    def lines(options: list[Option]) -> list[Line]:
        return [Line(id=option.id, label=exercise.labels[option.id], text=option.text) for option in options]

    return Card(
        kind=exercise.kind,
        concept=concept,
        stem=exercise.stem,
        options=lines(exercise.options),
        prompts=lines(exercise.prompts),
        multiple=exercise.multiple,
        hint=hint,
    )


def question_text(card: Card, say: Voice) -> list[str]:
    """For a client with no controls."""
    how = say("how", how=how_to_answer(card.kind, card.multiple, say))
    return [part for part in (how, card.hint, card.stem, _listed(card.prompts), _listed(card.options)) if part]


def how_to_answer(kind: str, multiple: bool, say: Voice) -> str:
    return say("how_multiple" if multiple else f"how_{kind}")


def clue_for(exercise: Exercise, say: Voice) -> str:
    """Something that narrows the answer down without giving it, where there is such a thing."""
    return next(iter(_clues(exercise, say)), "")


def next_hint(exercise: Exercise, already_said: str, say: Voice) -> str:
    """The first that has not been given in any language. Empty when they all have."""

    def hints(voice: Voice) -> list[str]:
        return [*_clues(exercise, voice), voice(_GENERAL_HINTS[exercise.kind])]

    in_each_language = [hints(Voice(language)) for language in Language]
    for place, hint in enumerate(hints(say)):
        if not any(wordings[place] in already_said for wordings in in_each_language):
            return hint
    return ""


def _clues(exercise: Exercise, say: Voice) -> list[str]:
    if exercise.kind is Kind.CHOICE:
        credited = {answer.value for answer in exercise.answers if answer.credit > 0}
        wrong = sorted(option.id for option in exercise.options if option.id not in credited)
        return [say("hint_rule_out", label=f"**{exercise.labels[option]})**") for option in wrong[:-1]]
    key = right_answer(exercise)
    can_spell = exercise.kind is Kind.SHORT and len(key) >= _SHORTEST_TO_SPELL and key[0].isalpha()
    return [say("hint_initial", initial=key[0])] if can_spell else []


def _listed(lines: list[Line]) -> str:
    # A block, such as code, cannot share its label's line.
    return "\n".join(f"**{line.label})**" + ("\n" if "\n" in line.text else " ") + line.text for line in lines)
