"""Registration links. They carry the only addresses that a registration trusts, which an operator chose."""

import hashlib
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.core.exceptions import ValidationError
from django.core.validators import URLValidator
from django.urls import reverse
from django.utils import timezone

from chat.lti.addresses import mismatch, moodle_address, origin_of, tidy
from chat.lti.refusal import Refusal
from chat.models import LtiInvitation
from courses.models import Site

LIFETIME = timedelta(days=3)


def checked_addresses(site: Site, tutor_url: str, platform_url: str) -> dict[str, str]:
    """An empty address is filled in: the tutor's from the site's last link, the platform's from the site."""
    last = site.lti_invitations.order_by("pk").last()
    tutor_url = _checked("tutor_url", tutor_url or (last.tutor_url if last else ""), "the tutor's public address")
    platform_url = _checked("platform_url", platform_url or moodle_address(site), "Moodle's address")
    if tutor_url != origin_of(tutor_url):
        raise ValidationError({"tutor_url": f"Give the tutor's address without a path: {origin_of(tutor_url)}"})
    if problem := mismatch(site, platform_url):
        raise ValidationError({"platform_url": problem})
    return {"tutor_url": tutor_url, "platform_url": platform_url}


def _checked(field: str, url: str, what: str) -> str:
    try:
        URLValidator(["http", "https"])(url.strip())
    except ValidationError:
        raise ValidationError({field: f"Give {what} in full, starting with https://."}) from None
    if "@" in origin_of(url):
        raise ValidationError({field: f"Give {what} without a user name or password."})
    return tidy(url)


def issue_link(invitation: LtiInvitation) -> str:
    """Save the invitation, and return its link, which cannot be shown again."""
    secret = secrets.token_urlsafe(24)
    invitation.digest = _digest(secret)
    invitation.expires_at = timezone.now() + LIFETIME
    invitation.save()
    return invitation.tutor_url + reverse("lti:register", args=[secret])


@contextmanager
def redeeming(secret: str) -> Iterator[LtiInvitation]:
    """Claim the link for one caller. An attempt that fails gives it back."""
    invitations = LtiInvitation.objects.filter(digest=_digest(secret))
    if not invitations.filter(used=False, expires_at__gt=timezone.now()).update(used=True):
        raise Refusal("link_spent")
    try:
        yield invitations.get()
    except Exception:
        invitations.update(used=False)
        raise


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
