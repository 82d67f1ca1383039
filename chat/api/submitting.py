"""Sending a message, by either route."""

import math
import random
import re
from typing import Any
from zoneinfo import ZoneInfo

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiParameter
from rest_framework.response import Response

from agents import ethical
from agents.translator import detect_language
from chat.api.attachment_problems import storage_full, unknown_attachment
from chat.api.base import ApiView
from chat.api.problems import Problem, as_problem
from chat.api.responses import PROBLEMS, TurnSerializer
from courses.models import Enrolment
from domain.vocabulary import Language
from orchestrator.attachments.keeping import StorageFull, UnknownAttachment
from orchestrator.models import Turn
from orchestrator.turns.accepting import (
    MAX_MESSAGE_CHARACTERS,
    KeyReused,
    OverQuota,
    Submission,
    UnknownConversation,
    UnknownExercise,
    accept_message,
)
from orchestrator.turns.backlog import Overloaded
from orchestrator.turns.quota import Quota
from orchestrator.turns.watching import wait_for_reply

MAX_WAIT_SECONDS = 300
OVERLOAD_RETRY_SECONDS = (15, 45)

_contacts_by_site: dict[int, str] = {}  # as last seen, for when the database is away

PREFER = OpenApiParameter(
    "Prefer",
    location="header",
    description=f"`wait=N` waits up to N seconds for the reply, at most {MAX_WAIT_SECONDS}.",
)
TURN_RESPONSES = {200: TurnSerializer, 202: TurnSerializer, **PROBLEMS}


class SubmittingView(ApiView):
    def submit(self, enrolment: Enrolment, submission: Submission, idempotency_key: str) -> Response:
        _contacts_by_site[enrolment.course.site_id] = enrolment.course.site.support_contacts
        turn = accept_or_refuse(enrolment, submission, idempotency_key)
        wait = re.search(r'\bwait\s*=\s*"?(\d+)', self.request.headers.get("Prefer", ""), re.IGNORECASE)
        if wait:
            turn = wait_for_reply(turn, min(float(wait[1]), MAX_WAIT_SECONDS))
        status = 200 if wait and not turn.is_open else 202
        body = TurnSerializer(turn, context={"request": self.request}).data
        return Response(body, status, headers={"Location": reverse("turn", args=[turn.pk])})

    def handle_exception(self, exc: Exception) -> Response:
        """Whatever stops a message, a student who may be in danger is told where to find help."""
        problem = as_problem(exc)
        if problem and (support := self._support_if_needed(_known_contacts() if problem.status == 503 else "")):
            problem.document["support"] = support
        return super().handle_exception(problem or exc)

    def _support_if_needed(self, contacts: str) -> str:
        try:
            body: Any = self.json_body()
            message = body["message"][:MAX_MESSAGE_CHARACTERS]
        except (Problem, LookupError, TypeError):
            return ""
        return support_for(message, contacts) if isinstance(message, str) else ""


def _known_contacts() -> str:
    """Without the database a token names no site, so they are given only where one is served."""
    return next(iter(_contacts_by_site.values())) if len(_contacts_by_site) == 1 else ""


def accept_or_refuse(enrolment: Enrolment, submission: Submission, idempotency_key: str = "") -> Turn:
    try:
        return accept_message(enrolment, submission, idempotency_key)
    except UnknownConversation:
        raise Problem(404, "unknown-conversation", _("You have no such conversation in this course.")) from None
    except UnknownExercise:
        raise Problem(404, "unknown-exercise", _("You have no such exercise in this course.")) from None
    except UnknownAttachment:
        raise unknown_attachment() from None
    except StorageFull:
        raise storage_full() from None
    except KeyReused:
        raise Problem(422, "key-reused", _("This idempotency key was used for another message.")) from None
    except OverQuota as refusal:
        raise over_quota(refusal.quota, enrolment) from None
    except Overloaded:
        seconds = random.randint(*OVERLOAD_RETRY_SECONDS)  # so that those refused together do not return together
        detail = _("The tutor has too many questions waiting. Try again in %(seconds)d seconds.") % {"seconds": seconds}
        raise Problem(503, "overloaded", detail, {"Retry-After": str(seconds)}) from None


def support_for(message: str, contacts: str = "") -> str:
    if not ethical.signs_of_self_harm(message):
        return ""
    language = detect_language(message, Language.from_code(get_language() or "", Language.ENGLISH)).language
    return ethical.support_message(language, contacts, flagged=False)


def over_quota(quota: Quota, enrolment: Enrolment) -> Problem:
    until = quota.blocked_until or quota.resets_at
    seconds = max(1, math.ceil((until - timezone.now()).total_seconds()))
    if quota.left_today:
        detail = _("You are sending messages very quickly. Try again in %(seconds)d seconds.") % {"seconds": seconds}
    else:
        local = until.astimezone(ZoneInfo(enrolment.course.site.time_zone))
        detail = _("You have used today's messages. You can send more at %(time)s.") % {"time": f"{local:%H:%M %Z}"}
    return Problem(429, "over-quota", detail, {"Retry-After": str(seconds)}, retry_at=until.isoformat())
