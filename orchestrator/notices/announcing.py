"""Queueing e-mails and webhooks, in the transaction that raises an inbox item or a risk alert."""

import json
from collections.abc import Mapping
from datetime import timedelta

from django.db import transaction
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.utils import timezone

from courses.models import Course, Enrolment, InboxItem
from courses.staff import staff_for
from learners.models import RiskAlert
from orchestrator.models import OutboxItem, Webhook
from orchestrator.models.webhooks import Event
from orchestrator.notices.emails import address_of, email_is_set_up
from orchestrator.notices.links import console_link
from orchestrator.tasks import send_later
from storage.leases import Status

_EVENTS: dict[str, Event] = {InboxItem.Kind.WELLBEING: Event.WELLBEING, InboxItem.Kind.HANDOFF: Event.HANDOFF}
# The least time between two e-mails of a kind, to one person about one course.
_GAPS: dict[str, timedelta] = {
    InboxItem.Kind.WELLBEING: timedelta(minutes=5),
    InboxItem.Kind.HANDOFF: timedelta(minutes=30),
}


@receiver(post_save, sender=InboxItem)
def _announce_item(instance: InboxItem, created: bool, **_: object) -> None:
    if not created or instance.kind not in _EVENTS or instance.course.simulated:
        return
    link = console_link("admin:courses_inboxitem_change", instance.pk)
    _announce(_EVENTS[instance.kind], instance.course, instance.pk, link)
    if email_is_set_up() and (student := instance.course.enrolments.filter(person=instance.student_id).first()):
        for post in staff_for(student).select_related("course__site", "person__email_choice"):
            if address_of(post.person):
                _queue_email(post, instance.kind)


@receiver(post_save, sender=RiskAlert)
def _announce_alert(instance: RiskAlert, created: bool, **_: object) -> None:
    if created and not (course := instance.enrolment.course).simulated:
        _announce(Event.RISK, course, instance.pk, console_link("admin:learners_riskalert_change", instance.pk))


@transaction.atomic
def queue_event(webhook: Webhook, event: Event, data: Mapping[str, object]) -> None:
    body = {"type": event.value, "timestamp": timezone.now().isoformat(), "data": {"site": webhook.site.slug, **data}}
    outbox = send_later(OutboxItem.Kind.WEBHOOK, webhook.site)
    webhook.deliveries.create(outbox=outbox, event=event, body=json.dumps(body))


def _announce(event: Event, course: Course, row_id: int, link: str) -> None:
    data = {"id": row_id, "course": {"id": course.pk, "code": course.code, "moodle_id": course.moodle_id}, "url": link}
    for webhook in Webhook.objects.filter(site=course.site_id, active=True).select_related("site"):
        if event in webhook.events:
            queue_event(webhook, event, data)


@transaction.atomic
def _queue_email(post: Enrolment, kind: str) -> None:
    """The first goes at once. Whatever follows within the gap shares one more, at its end."""
    emails, now = post.emails.filter(kind=kind), timezone.now()
    if emails.filter(outbox__status=Status.QUEUED, outbox__attempt=0).exists():
        return
    latest = emails.exclude(outbox__status=Status.CANCELLED).order_by("send_at").last()
    send_at = max(now, latest.send_at + _GAPS[kind]) if latest else now
    outbox = send_later(OutboxItem.Kind.STAFF_EMAIL, post.course.site, not_before=send_at if send_at > now else None)
    post.emails.create(kind=kind, send_at=send_at, outbox=outbox)
