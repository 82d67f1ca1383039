"""A site's connection to its Moodle. The environment's settings are the default site's."""

from dataclasses import dataclass, replace

from django.conf import settings

from courses.models import Site
from moodle_client.client import MoodleClient
from moodle_client.plugin import signing_key

STUDENT_WAITS_SECONDS = 4
SILENCE_SECONDS = 10  # after a failure, so that not every request waits for a Moodle that is down


@dataclass(frozen=True)
class Moodle:
    """Two tokens, because one that can read every group's records also gets every group's material, unmarked."""

    url: str
    records: MoodleClient
    content: MoodleClient | None

    @property
    def signing_key(self) -> bytes:
        return signing_key(self.records.token)

    @property
    def records_in_a_hurry(self) -> MoodleClient:
        """For calls that a student is waiting on."""
        return replace(self.records, timeout=STUDENT_WAITS_SECONDS, retries=0)


def moodle_of(site: Site) -> Moodle | None:
    url, records, content = site.moodle_url, site.records_token, site.content_token
    if site.slug == Site.DEFAULT_SLUG and settings.MOODLE_URL:
        url, records, content = settings.MOODLE_URL, settings.MOODLE_TOKEN, settings.MOODLE_CONTENT_TOKEN
    if not (url and records):
        return None
    url = url.rstrip("/")
    return Moodle(url, MoodleClient(url, records), MoodleClient(url, content) if content else None)


def connected_sites() -> list[tuple[Site, Moodle]]:
    if settings.MOODLE_URL:
        Site.default()
    return [(site, moodle) for site in Site.objects.order_by("pk") if (moodle := moodle_of(site))]


def site_at(url: str) -> tuple[Site, Moodle] | None:
    return next(((site, moodle) for site, moodle in connected_sites() if moodle.url == url.rstrip("/")), None)
