"""Which jobs are due. A failed job counts as a recent one too, so that failure causes no tight loop."""

from collections.abc import Iterator
from datetime import timedelta
from itertools import chain, islice

from django.conf import settings
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from courses.models import Course, Enrolment, Site
from courses.moodle import connected_sites
from inference.models import embedder_if_ready
from knowledge.models import Document, Upload
from learners.mastery.refitting import courses_to_refit
from learners.risk.refitting import sites_to_refit
from learners.risk.weekly import courses_to_score
from orchestrator.jobs.queueing import get_or_create_open
from orchestrator.models import Job
from orchestrator.term.ending import courses_to_settle
from storage.leases import OPEN_STATUSES

MAX_SCHEDULED = 20  # open at once, so that a job that someone asks for never waits behind a whole campus
STUDY_EVERY = timedelta(days=1)
REFIT_EVERY = timedelta(days=1)
RISK_EVERY = timedelta(weeks=1)
SETTLE_AGAIN_AFTER = timedelta(minutes=10)
EXPIRE_EVERY = timedelta(days=1)
DISCOVER_EVERY = timedelta(minutes=15)
EMBED_AGAIN_AFTER = timedelta(minutes=1)

Due = tuple[Job.Kind, Site, Course | None]


def schedule_due_jobs() -> list[int]:
    room = max(0, MAX_SCHEDULED - Job.objects.filter(status__in=OPEN_STATUSES).count())
    due = list(
        islice(chain(_uploads(), _terms(), _retentions(), _tools(), _syncs(), _studies(), _refits(), _risks()), room)
    )
    return [job.pk for job, created in (get_or_create_open(*subject) for subject in due) if created]


def _uploads() -> Iterator[Due]:
    """Those that a failed job left behind."""
    waiting = Upload.objects.filter(state__in=Upload.UNFINISHED).values("course")
    yield from _without_recent(Job.Kind.UPLOADS, EMBED_AGAIN_AFTER, Course.objects.filter(pk__in=waiting))


def _terms() -> Iterator[Due]:
    """Also in courses that are switched off, whose students' data must not be kept for ever."""
    recent = _recent(Job.Kind.TERM, SETTLE_AGAIN_AFTER).filter(course=OuterRef("pk"))
    waiting = courses_to_settle().exclude(Exists(recent)).select_related("site")
    yield from ((Job.Kind.TERM, course.site, course) for course in waiting[:MAX_SCHEDULED])


def _retentions() -> Iterator[Due]:
    """From the day after a site's first enrolment."""
    recent = _recent(Job.Kind.RETENTION, EXPIRE_EVERY).filter(site=OuterRef("pk"))
    earlier = Job.objects.filter(kind=Job.Kind.RETENTION, site=OuterRef("pk"))
    settled = Enrolment.objects.filter(course__site=OuterRef("pk"), seen_at__lt=timezone.now() - EXPIRE_EVERY)
    sites = Site.objects.filter(~Exists(recent), Exists(earlier) | Exists(settled))
    yield from ((Job.Kind.RETENTION, site, None) for site in sites)


def _tools() -> Iterator[Due]:
    asked = _recent(Job.Kind.TOOLS, DISCOVER_EVERY).filter(site=OuterRef("pk"))
    sites = Site.objects.all() if settings.MCP_SERVERS else Site.objects.filter(tool_servers__active=True).distinct()
    yield from ((Job.Kind.TOOLS, site, None) for site in sites.exclude(Exists(asked)))


def _syncs() -> Iterator[Due]:
    sites, interval = [site for site, _ in connected_sites()], timedelta(minutes=settings.SYNC_MINUTES)
    for site in sites:
        if not _recent(Job.Kind.SYNC, interval).filter(site=site, course=None).exists():
            yield Job.Kind.SYNC, site, None
    courses = Course.objects.filter(site__in=sites, moodle_id__isnull=False).order_by("synced_at")
    yield from _without_recent(Job.Kind.SYNC, interval, courses)


def _studies() -> Iterator[Due]:
    documents = Document.objects.filter(course=OuterRef("pk"))
    if embedder := embedder_if_ready():
        stale = Course.objects.filter(Exists(documents.exclude(embedder_name=embedder.name)))
        yield from _without_recent(Job.Kind.STUDY, EMBED_AGAIN_AFTER, stale)
    yield from _without_recent(Job.Kind.STUDY, STUDY_EVERY, Course.objects.filter(Exists(documents)))


def _refits() -> Iterator[Due]:
    yield from _without_recent(Job.Kind.TRACING, REFIT_EVERY, courses_to_refit())


def _risks() -> Iterator[Due]:
    refitted = _recent(Job.Kind.RISK, RISK_EVERY).filter(site=OuterRef("pk"), course=None)
    yield from ((Job.Kind.RISK, site, None) for site in sites_to_refit().exclude(Exists(refitted)))
    yield from _without_recent(Job.Kind.RISK, RISK_EVERY, courses_to_score())


def _without_recent(kind: Job.Kind, interval: timedelta, courses: QuerySet[Course]) -> Iterator[Due]:
    waiting = courses.filter(enabled=True).exclude(Exists(_recent(kind, interval).filter(course=OuterRef("pk"))))
    return ((kind, course.site, course) for course in waiting.select_related("site")[:MAX_SCHEDULED])


def _recent(kind: Job.Kind, interval: timedelta) -> QuerySet[Job]:
    return Job.objects.filter(Q(status__in=OPEN_STATUSES) | Q(finished_at__gt=timezone.now() - interval), kind=kind)
