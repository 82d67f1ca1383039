"""What a teacher does with a check: choose its questions, and open and close it."""

from collections import Counter

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from courses.models import Course, Enrolment
from domain.exercises import Kind
from learners.checks.units import Unit, units_of
from learners.models import CheckQuestion, Item, Phase, UnitCheck

FEWEST_QUESTIONS, USUAL_QUESTIONS, MOST_QUESTIONS = 3, 6, 20
_LONGEST_TITLE = 255


@transaction.atomic
def set_check(course: Course, unit: Unit, size: int) -> UnitCheck:
    """Nobody is invited until it is opened."""
    if len(unit.items) < size:
        raise ValidationError(_("This unit has too few questions in use: %(count)s.") % {"count": len(unit.items)})
    check, is_new = course.unit_checks.get_or_create(unit=unit.number, defaults={"title": unit.title[:_LONGEST_TITLE]})
    if not is_new:
        raise ValidationError(_("This unit already has a check."))
    CheckQuestion.objects.bulk_create(
        CheckQuestion(unit_check=check, item=item, content=item.content)
        for item in _spread(unit.items, course.language)[:size]
    )
    return check


def swap_question(question: CheckQuestion) -> None:
    """For the unit's next unused question, so that swapping again and again goes through them all."""
    check = question.unit_check
    _refuse_if_answered(check)
    used = set(check.questions.values_list("item", flat=True))
    items = next((unit.items for unit in units_of(check.course) if unit.number == check.unit), [])
    if not (spare := [item for item in items if item.pk not in used]):
        raise ValidationError(_("This unit has no other question in use."))
    item = min(spare, key=lambda item: (item.pk < question.item_id, item.pk))
    question.item, question.content = item, item.content
    question.save()
    check.sittings.exclude(enrolment__role=Enrolment.Role.STUDENT).delete()  # a preview answered the old one


def delete_check(check: UnitCheck) -> None:
    _refuse_if_answered(check)
    check.delete()


def has_answers(check: UnitCheck) -> bool:
    """Someone who declined without looking has given none."""
    sittings = check.sittings.filter(enrolment__role=Enrolment.Role.STUDENT)
    return sittings.filter(declined=False).exists() or any(sittings.values_list("answers", flat=True))


def _refuse_if_answered(check: UnitCheck) -> None:
    if has_answers(check):
        raise ValidationError(_("Students have answered this check, so it can no longer be changed or deleted."))


def open_now(check: UnitCheck, phase: Phase) -> None:
    """A closing date that is still to come stays."""
    now = timezone.now()
    if phase == Phase.BEFORE and check.after_opens_at and check.after_opens_at <= now:
        raise ValidationError(_("The check after the unit has already opened, so it is too late for the one before."))
    closes = getattr(check, f"{phase}_closes_at")
    _schedule(check, **{f"{phase}_opens_at": now, f"{phase}_closes_at": closes if closes and closes > now else None})


def close_now(check: UnitCheck, phase: Phase) -> None:
    if check.state(phase) == "open":
        _schedule(check, **{f"{phase}_closes_at": timezone.now()})


def _schedule(check: UnitCheck, **moments: object) -> None:
    for name, moment in moments.items():
        setattr(check, name, moment)
    check.clean()
    check.save(update_fields=list(moments))


def _spread(items: list[Item], language: str) -> list[Item]:
    """Approved ones first, and one of each concept before a second of any. True or false, easily guessed, is last."""
    ranked = sorted(items, key=lambda i: (i.state != Item.State.APPROVED, i.content["kind"] == Kind.TRUE_FALSE, i.pk))
    taken: Counter[tuple[int | None, str]] = Counter()
    rounds = {}
    for item in ranked:
        rounds[item.pk] = taken[item.concept_id, item.language]
        taken[item.concept_id, item.language] += 1
    return sorted(
        ranked, key=lambda item: (item.language != language, item.state != Item.State.APPROVED, rounds[item.pk])
    )
