"""Bearer tokens."""

import hashlib
import secrets
from datetime import timedelta

from django.utils import timezone

from courses.models import AccessToken, Enrolment

DEFAULT_LIFETIME = timedelta(days=30)


def issue_token(enrolment: Enrolment, lifetime: timedelta = DEFAULT_LIFETIME) -> str:
    token, now = f"ela_{secrets.token_urlsafe(32)}", timezone.now()
    enrolment.tokens.filter(expires_at__lte=now).delete()  # the widget asks for a new one several times an hour
    AccessToken.objects.create(enrolment=enrolment, digest=_digest(token), expires_at=now + lifetime)
    return token


def enrolment_for_token(token: str) -> Enrolment | None:
    """Whose token this is, unless it is unknown, expired or revoked."""
    matches = Enrolment.objects.select_related("person", "course__site").filter(
        tokens__digest=_digest(token), tokens__revoked=False, tokens__expires_at__gt=timezone.now()
    )
    return next(iter(matches), None)


def revoke_tokens(enrolment: Enrolment) -> int:
    return enrolment.tokens.filter(revoked=False).update(revoked=True)


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
