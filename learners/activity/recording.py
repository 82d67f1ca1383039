"""Keeping a student's events, and the totals that follow from them."""

from collections.abc import Collection, Iterable, Mapping
from datetime import datetime

from django.db import transaction
from django.db.models import QuerySet
from django.dispatch import Signal
from django.utils import timezone

from courses.access import module_of
from courses.models import Enrolment
from knowledge.models import Document
from learners.activity.timing import COMPLETED, IDLE_CUT_OFF, VIEW, Event, Target, target_named, time_spent
from learners.consenting import may_still_keep
from learners.models import ActivityEvent, LogCursor, ResourceUse

# Sent with `enrolment` and its new `events`, oldest first, in the transaction that stores them.
activity_recorded = Signal()


@transaction.atomic
def record_events(enrolment: Enrolment, events: Iterable[Event]) -> list[Event]:
    """Store those that are new, in whatever order they come, and return them. Nothing is kept without consent."""
    offered = sorted(dict.fromkeys(events), key=lambda event: event.at)
    if not offered or not may_still_keep(enrolment):
        return []
    # An event changes the length of no view further away than the cut-off.
    nearby = (offered[0].at - IDLE_CUT_OFF, offered[-1].at + IDLE_CUT_OFF)
    known = set(events_in(enrolment.activity_events.filter(at__range=nearby)))
    uses = {target_named(use.module_id, use.document_id): use for use in enrolment.resource_uses.all()}
    completed = {target for target, use in uses.items() if use.completed}
    new = []
    for event in offered:
        if event not in known and not (event.kind == COMPLETED and event.target in completed):
            new.append(event)
            if event.kind == COMPLETED:
                completed.add(event.target)
    if new:
        ActivityEvent.objects.bulk_create(ActivityEvent(enrolment=enrolment, **vars(event)) for event in new)
        _add_to_totals(enrolment, uses, known, new)
        activity_recorded.send(ActivityEvent, enrolment=enrolment, events=new)
    return new


def record_view(enrolment: Enrolment, document: Document) -> None:
    """They have just opened it in the tutor's own reader."""
    module_id = module_of(document.audience)
    record_events(enrolment, [Event(VIEW, timezone.now(), module_id, None if module_id else document.pk)])


def _add_to_totals(
    enrolment: Enrolment, uses: Mapping[Target | None, ResourceUse], known: set[Event], new: Collection[Event]
) -> None:
    before, after = time_spent(known), time_spent([*known, *new])
    completed = {event.target for event in new if event.kind == COMPLETED and event.target}
    for target in after.minutes.keys() | completed:
        minutes = after.minutes[target] - before.minutes[target]
        timed_views = after.timed_views[target] - before.timed_views[target]
        last_views = after.last_views[target] - before.last_views[target]
        if minutes or timed_views or last_views or target in completed:
            use = uses.get(target) or ResourceUse(enrolment=enrolment, **{f"{target[0]}_id": target[1]})
            use.seconds += minutes * 60
            use.timed_views += timed_views
            use.last_views += last_views
            use.completed |= target in completed
            use.save()


@transaction.atomic
def match_completion(enrolment: Enrolment, completed_at: Mapping[int, datetime]) -> None:
    """Make the completed modules exactly these, since a tick in Moodle can be taken back."""
    ticked = enrolment.resource_uses.filter(completed=True, module_id__isnull=False)
    known = set(ticked.values_list("module_id", flat=True))
    if undone := known - completed_at.keys():
        ticked.filter(module_id__in=undone).update(completed=False)
        enrolment.activity_events.filter(kind=COMPLETED, module_id__in=undone).delete()
    record_events(
        enrolment, [Event(COMPLETED, at, module) for module, at in completed_at.items() if module not in known]
    )


def events_in(rows: QuerySet[ActivityEvent]) -> list[Event]:
    return [Event(*row) for row in rows.values_list("kind", "at", "module_id", "document_id")]


@transaction.atomic
def forget_activity(enrolments: QuerySet[Enrolment]) -> None:
    for model in (ActivityEvent, ResourceUse, LogCursor):
        model.objects.filter(enrolment__in=enrolments).delete()
