"""Bearer tokens."""

import hashlib
import secrets
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from courses.locking import lock_person
from courses.models import AccessToken, Enrolment
from storage.prepared import prepared

DEFAULT_LIFETIME = timedelta(days=30)
ASSISTANT_LIFETIME = timedelta(days=90)
MOST_ASSISTANTS = 10


class TooManyAssistants(Exception):
    pass


def issue_token(enrolment: Enrolment, lifetime: timedelta = DEFAULT_LIFETIME) -> str:
    return _issue(enrolment, lifetime)[1]


@transaction.atomic
def issue_assistant_token(enrolment: Enrolment, name: str) -> tuple[AccessToken, str]:
    """It is pasted into another program, so it must open neither the console nor the API, where it could make more."""
    assert name
    lock_person(enrolment.person_id)
    if assistant_tokens(enrolment).count() >= MOST_ASSISTANTS:
        raise TooManyAssistants
    return _issue(enrolment, ASSISTANT_LIFETIME, name)


def assistant_tokens(enrolment: Enrolment) -> QuerySet[AccessToken]:
    return enrolment.tokens.filter(revoked=False, expires_at__gt=timezone.now()).exclude(assistant="").order_by("pk")


def enrolment_for_token(token: str, *, admit_assistants: bool = False) -> Enrolment | None:
    """Whose token this is, unless it is unknown, expired or revoked."""
    valid = _valid_tokens(_digest(token), timezone.now())
    return next((each.enrolment for each in valid if admit_assistants or not each.assistant), None)


@prepared
def _valid_tokens(digest: str, now: datetime) -> QuerySet[AccessToken]:
    tokens = AccessToken.objects.select_related("enrolment__person", "enrolment__course__site")
    return tokens.filter(digest=digest, revoked=False, expires_at__gt=now)


def revoke_tokens(enrolment: Enrolment) -> int:
    return enrolment.tokens.filter(revoked=False).update(revoked=True)


def _issue(enrolment: Enrolment, lifetime: timedelta, assistant: str = "") -> tuple[AccessToken, str]:
    token, now = f"ela_{secrets.token_urlsafe(32)}", timezone.now()
    enrolment.tokens.filter(expires_at__lte=now).delete()  # the widget asks for a new one several times an hour
    return enrolment.tokens.create(digest=_digest(token), expires_at=now + lifetime, assistant=assistant), token


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
