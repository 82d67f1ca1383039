"""The weekly digest: one for each course and member of staff, from Monday morning in the site's time."""

from datetime import timedelta
from zoneinfo import ZoneInfo

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone

from courses.models import Enrolment, Site
from courses.staff import STAFF_ROLES
from learners.risk.gathering import running_courses
from orchestrator.models import OutboxItem, StaffEmail
from orchestrator.notices.emails import address_of, digest_of, email_is_set_up

MORNING = timedelta(hours=7)
MOST_AT_ONCE = 20  # for each site, so that a sweep stays short


def queue_due_digests() -> list[int]:
    """The outbox items that need a worker."""
    if not email_is_set_up():
        return []
    return [item_id for site in Site.objects.all() for item_id in _queue_for(site)]


def _queue_for(site: Site) -> list[int]:
    now = timezone.now()
    today = (now.astimezone(ZoneInfo(site.time_zone)) - MORNING).date()
    week = today - timedelta(days=today.weekday())
    courses = running_courses(now).filter(site=site, enabled=True, simulated=False)
    posts = (
        Enrolment.objects.filter(course__in=courses, role__in=STAFF_ROLES, active=True)
        .exclude(person__email_choice__wants_digest=False)
        .exclude(Exists(StaffEmail.objects.filter(post=OuterRef("pk"), week=week)))
    )
    queued = []
    for post in posts.select_related("course", "person__email_choice")[:MOST_AT_ONCE]:
        has_news = bool(address_of(post.person) and digest_of(post))
        with transaction.atomic():
            email, is_new = post.emails.get_or_create(week=week, defaults={"kind": StaffEmail.Kind.DIGEST})
            if is_new and has_news:
                email.outbox = OutboxItem.objects.create(kind=OutboxItem.Kind.STAFF_EMAIL, site=site)
                email.save(update_fields=["outbox"])
                queued.append(email.outbox.pk)
    return queued
