"""“Ask my teacher”. No model is called and no quota is spent."""

import math
from typing import Any
from uuid import UUID

from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from agents.ethical import signs_of_self_harm
from chat.api.base import ApiView
from chat.api.handoff_fields import (
    HandoffSerializer,
    HandoffsSerializer,
    HandOverSerializer,
    RepliesReadSerializer,
    TeacherSerializer,
    support_for,
)
from chat.api.problems import Problem, as_problem, missing
from chat.api.responses import PROBLEMS
from courses.exam_lock import Locked, refuse_if_locked
from courses.models import Enrolment
from orchestrator.handoffs import actions, sharing
from orchestrator.models import Attachment, Conversation, Handoff
from orchestrator.turns.accepting import MAX_MESSAGE_CHARACTERS

__all__ = ["HandoffView", "HandoffsView", "TeacherSerializer", "teacher_status"]


def teacher_status(enrolment: Enrolment) -> dict[str, Any]:
    names = sharing.teachers_of(enrolment)
    return {"available": bool(names), "names": names, "unread": sharing.conversations_with_unread_replies(enrolment)}


class HandoffsView(ApiView):
    @extend_schema(responses={200: HandoffsSerializer, **PROBLEMS})
    def get(self, request: Request, id: UUID) -> Response:
        """What you passed to your teachers in this conversation, their replies, and what there is to share."""
        conversation = self.own_conversation(id)
        files = Attachment.objects.filter(turn__conversation=conversation).order_by("created_at")
        body = {
            "handoffs": conversation.handoffs.select_related("item").prefetch_related("replies__author"),
            "messages": conversation.turn_count,
            "files": files.values_list("name", flat=True),
            "offer_after": sharing.turn_that_needs_a_teacher(conversation),
        }
        return Response(HandoffsSerializer(body).data)

    @extend_schema(request=HandOverSerializer, responses={201: HandoffSerializer, **PROBLEMS})
    def post(self, request: Request, id: UUID) -> Response:
        """Pass the conversation so far to the course's teachers. Sending the same again changes nothing."""
        body = HandOverSerializer(data=self.json_body())
        body.is_valid(raise_exception=True)
        try:
            handoff = actions.hand_over(self.enrolment, id, **body.validated_data)
        except (actions.Refusal, Locked, Conversation.DoesNotExist) as refusal:
            raise self._with_support(self._explain(refusal), flagged=True) from None
        return Response(HandoffSerializer(handoff).data, 201)

    def handle_exception(self, exc: Exception) -> Response:
        """Whatever stops a note, a student who may be in danger is told where to find help."""
        problem = as_problem(exc)
        if problem and "support" not in problem.document:
            self._with_support(problem, flagged=False)
        return super().handle_exception(problem or exc)

    def _with_support(self, problem: Problem, *, flagged: bool) -> Problem:
        try:
            note = self.json_body()["note"][:MAX_MESSAGE_CHARACTERS]
        except (Problem, LookupError, TypeError):
            return problem
        if isinstance(note, str) and signs_of_self_harm(note):
            contacts = self.enrolment.course.all_support_contacts if flagged else ""
            problem.document["support"] = support_for(note, contacts, flagged=flagged)
        return problem

    def _explain(self, refusal: Exception) -> Problem:
        match refusal:
            case actions.NoConsent():
                return Problem(400, "no-consent", _("Agree to share the conversation with your teachers first."))
            case actions.NothingToShare():
                return Problem(400, "nothing-to-share", _("Write your question for the teacher first."))
            case actions.NoTeachers():
                detail = _(
                    "This course has no teacher in the tutor, so nobody would read it. Contact them another way."
                )
                return Problem(409, "no-teachers", detail)
            case actions.TooMany(until=until):
                detail = _("You can ask your teacher %(limit)d times in 24 hours. You can ask again at %(time)s.")
                detail %= {
                    "limit": actions.MAX_HANDOFFS,
                    "time": f"{until.astimezone(self.enrolment.time_zone):%H:%M %Z}",
                }
                wait = {"Retry-After": str(math.ceil((until - timezone.now()).total_seconds()))}
                return Problem(429, "too-many-handoffs", detail, wait, retry_at=until.isoformat())
        return as_problem(refusal) or missing()


class HandoffView(ApiView):
    @extend_schema(request=RepliesReadSerializer, responses={204: None, **PROBLEMS})
    def patch(self, request: Request, id: int) -> Response:
        """Mark the teachers' replies as read."""
        handoff = self._own_handoff(id)
        body = RepliesReadSerializer(data=self.json_body())
        body.is_valid(raise_exception=True)
        actions.mark_read(handoff, body.validated_data["read"])
        return Response(status=204)

    @extend_schema(responses={204: None, **PROBLEMS})
    def delete(self, request: Request, id: int) -> Response:
        """Withdraw it, with any later one in the same conversation. You keep the replies."""
        actions.withdraw(self._own_handoff(id))
        return Response(status=204)

    def _own_handoff(self, handoff_id: int) -> Handoff:
        refuse_if_locked(self.enrolment)
        return get_object_or_404(
            Handoff, pk=handoff_id, conversation__enrolment=self.enrolment, conversation__deleted_at=None
        )
