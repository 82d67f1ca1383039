"""Asking a chat model about the similar claims that code could not decide on."""

from collections.abc import Callable

from django.db import transaction
from django.db.models import F
from django.db.models.lookups import Exact

from courses.models import Course
from inference.errors import ContentFiltered, MalformedAnswer
from knowledge.models import Claim, Conflict, Ruling

Ask = Callable[[str, str], float]  # how surely two statements contradict each other; raises `ModelError`


def judge_conflicts(course: Course, ask: Ask, budget: int, checkpoint: Callable[[], None]) -> int:
    """Ask about at most `budget` pairs, the most promising first, and return how many.

    Raises `ModelError` when the model fails; the verdicts given until then are kept.
    """
    undecided = (
        Conflict.objects.similar()
        .filter(ruling__course=course, contradiction__lte=course.conflict_contradiction)
        .filter(ruling__model_contradiction=None, ruling__dismissed=False, ruling__upheld="")
        .alias(is_one_source=Exact(F("first__passage__document"), F("second__passage__document")))
        .order_by("-contradiction", "is_one_source", "-similarity", "pk")
        .with_sources()
    )
    calls = 0
    while calls < budget and (conflict := undecided.first()):
        checkpoint()
        calls += 1
        try:
            verdict = ask(_in_context(conflict.first), _in_context(conflict.second))
        except (ContentFiltered, MalformedAnswer):
            verdict = 0  # or this pair would stand at the head of the queue for good
        with transaction.atomic():
            checkpoint()
            Ruling.objects.filter(pk=conflict.ruling_id).update(model_contradiction=verdict if 0 <= verdict <= 1 else 0)
    return calls


def _in_context(claim: Claim) -> str:
    return f"{' › '.join(claim.passage.headings[-2:])}\n{claim.sentence}".strip()
