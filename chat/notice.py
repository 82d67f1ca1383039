"""The first-use notice: which version is current, and who has acknowledged it. Its words are in notice.html."""

import hashlib
import json

from django.conf import settings
from django.utils import timezone

from chat.providers import Provider, providers
from courses.models import Person, Site

WORDING = 3  # raise it whenever the words change, in any language


def version_for(site: Site, seen_by: list[Provider]) -> str:
    """It also changes with the providers and the periods, and when the site starts or stops asking for consent."""
    facts = json.dumps([seen_by, site.consent_rule, retention()])
    return f"{WORDING}-{hashlib.sha256(facts.encode()).hexdigest()[:12]}"


def retention() -> dict[str, int]:
    """In days."""
    return {"conversations": settings.RETENTION_DAYS, "progress": settings.RECORD_DAYS}


def acknowledge(person: Person, version: str = "") -> None:
    """The current version, unless one is given."""
    person.notice_version = version or version_for(person.site, providers())
    person.notice_read_at = timezone.now()
    person.save(update_fields=["notice_version", "notice_read_at"])
