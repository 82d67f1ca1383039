"""The hash-chained log of accesses to learner data."""

import hashlib
import json
from collections.abc import Mapping
from datetime import UTC, datetime, timedelta
from typing import TypeAlias

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from courses.models import Enrolment
from toolbox.models import AuditEntry, AuditHead

Action: TypeAlias = AuditEntry.Action
Channel: TypeAlias = AuditEntry.Channel


class BrokenChain(Exception):
    """Its message is one line for an operator."""


@transaction.atomic
def record(enrolment: Enrolment, tool: str, action: Action = Action.READ, channel: Channel = Channel.CHAT) -> None:
    """Call it before the access, so that one which fails halfway is in the log too."""
    head = _locked_head()
    entry = AuditEntry(
        number=head.last_number + 1,
        at=timezone.now(),
        course_number=enrolment.course_id,
        enrolment_number=enrolment.pk,
        tool=tool,
        action=action,
        channel=channel,
    )
    entry.digest = _digest(entry, head.last_digest)
    entry.save(force_insert=True)
    AuditHead.objects.update(last_number=entry.number, last_digest=entry.digest)


def verify(noted: Mapping[int, str] | None = None) -> AuditHead:
    """Raises `BrokenChain`. Whoever can write to the database can forge a chain, but no digest `noted` elsewhere."""
    head, noted = AuditHead.objects.first(), noted or {}
    if head is None and AuditEntry.objects.exists():
        raise BrokenChain("The record of the log's last entry is missing.")
    head = head or AuditHead()
    number, digest = head.pruned_number, head.pruned_digest
    for entry in AuditEntry.objects.filter(number__lte=head.last_number).order_by("number").iterator():
        number += 1
        if entry.number != number:
            raise BrokenChain(f"Entry {number} is missing.")
        digest = _digest(entry, digest)
        if entry.digest != digest:
            raise BrokenChain(f"Entry {number} has been changed.")
        if noted.get(number, digest) != digest:
            raise BrokenChain(f"The log up to entry {number} is not the one that was noted.")
    if (number, digest) != (head.last_number, head.last_digest) or max(noted, default=0) > number:
        raise BrokenChain(f"Entries after {number} are missing.")
    with transaction.atomic():
        if AuditEntry.objects.filter(number__gt=_locked_head().last_number).exists():
            raise BrokenChain(f"Entries after {number} were not written by the tutor.")
    return head


@transaction.atomic
def prune(before: datetime) -> None:
    """Drop the oldest entries. The chain then starts from the last one dropped."""
    if last := AuditEntry.objects.filter(at__lt=before).order_by("number").last():
        _locked_head()
        AuditHead.objects.update(pruned_number=last.number, pruned_digest=last.digest)
        AuditEntry.objects.filter(number__lte=last.number).delete()


def prune_expired() -> None:
    """For every sweep: it reads one row, and writes at most about once a day."""
    before = timezone.now() - timedelta(settings.AUDIT_DAYS)
    oldest = AuditEntry.objects.order_by("number").values_list("at", flat=True).first()
    if oldest and oldest < before - timedelta(days=1):
        prune(before)


def _locked_head() -> AuditHead:
    return AuditHead.objects.select_for_update().get_or_create(pk=1)[0]


def _digest(entry: AuditEntry, previous: str) -> str:
    when, whose = entry.at.astimezone(UTC).isoformat(), [entry.course_number, entry.enrolment_number]
    facts = [previous, entry.number, when, *whose, entry.tool, entry.action, entry.channel]
    return hashlib.sha256(json.dumps(facts).encode()).hexdigest()
