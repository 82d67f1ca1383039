"""A teacher's decisions about questions. No import or study undoes them."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import Q, QuerySet

from domain.exercises import Answer, Exercise, Kind, choice, matching
from domain.exercises.exercise import ANYTHING
from knowledge.models import Concept
from learners.items.banks.entries import number, written
from learners.items.storing import amend, lock_items
from learners.models import Item


def in_category(items: QuerySet[Item], category: str) -> QuerySet[Item]:
    """By its whole path or its own name, with the categories below it."""
    own = Q(category__iexact=category) | Q(category__iendswith=f"/{category}")
    return items.filter(own | Q(category__istartswith=f"{category}/") | Q(category__icontains=f"/{category}/"))


def release(items: QuerySet[Item]) -> int:
    """One that was rejected stays so."""
    return items.filter(state=Item.State.UNREVIEWED).update(state=Item.State.APPROVED)


def withdraw(items: QuerySet[Item]) -> int:
    return items.filter(source=Item.Source.BANK, state=Item.State.APPROVED).update(state=Item.State.UNREVIEWED)


def decide(items: QuerySet[Item], state: Item.State) -> int:
    return items.update(state=state)


@transaction.atomic
def choose_concept(item: Item, concept: Concept | None) -> None:
    lock_items(item.course)
    amend(Item.objects.get(pk=item.pk), concept_id=concept.pk if concept else None, concept_chosen=True)


@transaction.atomic
def edit(item: Item, exercise: Exercise, explanation: str) -> None:
    lock_items(item.course)
    content = exercise.model_dump(mode="json")
    Item.objects.filter(pk=item.pk).update(content=content, explanation=explanation, edited=True)


def key_lines(exercise: Exercise) -> list[Answer]:
    """The key with texts in place of ids. For a matching question, `feedback` holds the option's prompt."""
    texts = {option.id: option.text for option in exercise.options}
    if exercise.kind is Kind.MATCHING:
        paired = [Answer(value=texts[exercise.pairs[prompt.id]], feedback=prompt.text) for prompt in exercise.prompts]
        return paired + [Answer(value=text) for option, text in texts.items() if option not in exercise.pairs.values()]
    if not texts:
        return exercise.answers
    answers = {answer.value: answer for answer in exercise.answers}
    return [answers[option].model_copy(update={"value": text}) for option, text in texts.items()]


def reworded(exercise: Exercise, stem: str, lines: Sequence[Answer]) -> Exercise:
    """From lines such as `key_lines` gives. Raises `ValueError`."""
    if exercise.kind is Kind.MATCHING:
        return matching(stem, [(line.feedback, line.value) for line in lines])
    if exercise.options:
        rebuilt = choice(stem, lines, multiple=exercise.multiple, shuffle=False)
        return rebuilt.model_copy(update={"kind": exercise.kind})
    if exercise.kind is Kind.NUMERICAL:
        lines = [
            line if line.value == ANYTHING else line.model_copy(update={"value": written(number(line.value))})
            for line in lines
        ]
    return Exercise.model_validate({**dict(exercise), "stem": stem, "answers": lines})
