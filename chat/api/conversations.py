from collections.abc import Callable
from functools import partial
from typing import Any
from uuid import UUID

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from chat.api.base import ApiView
from chat.api.conversation_fields import (
    TURNS_SHOWN,
    ConversationEntrySerializer,
    ConversationPageSerializer,
    ConversationSerializer,
    EarlierTurnsSerializer,
    PagingSerializer,
    RenamingSerializer,
    SearchSerializer,
)
from chat.api.feedback import with_ratings
from chat.api.problems import Problem, missing
from chat.api.responses import PROBLEMS
from courses.exam_lock import refuse_if_locked
from orchestrator.conversations.erasing import erase
from orchestrator.conversations.listing import Entry, Place, entries_of, entry_of
from orchestrator.conversations.searching import search

PAGE_RESPONSES = {200: ConversationPageSerializer, **PROBLEMS}


class ConversationsView(ApiView):
    @extend_schema(operation_id="list_conversations", parameters=[PagingSerializer], responses=PAGE_RESPONSES)
    def get(self, request: Request) -> Response:
        """List your conversations, the latest activity first."""
        refuse_if_locked(self.enrolment)
        if "q" in request.query_params:
            raise Problem(400, "invalid", _("To search, POST the words in the body. Proxies log addresses."))
        paging = PagingSerializer(data=request.query_params)
        paging.is_valid(raise_exception=True)
        return _page(partial(entries_of, self.enrolment), paging.validated_data)

    @extend_schema(operation_id="search_conversations", request=SearchSerializer, responses=PAGE_RESPONSES)
    def post(self, request: Request) -> Response:
        """Search your conversations. It changes nothing: it is a POST to keep the words out of logs."""
        refuse_if_locked(self.enrolment)
        body = SearchSerializer(data=self.json_body())
        body.is_valid(raise_exception=True)
        return _page(partial(search, self.enrolment, body.validated_data["q"]), body.validated_data)


class ConversationView(ApiView):
    @extend_schema(parameters=[EarlierTurnsSerializer], responses={200: ConversationSerializer, **PROBLEMS})
    def get(self, request: Request, id: UUID) -> Response:
        """Read one of your conversations."""
        turns = self.own_conversation(id).turns.select_related("exercise").prefetch_related("attachments")
        paging = EarlierTurnsSerializer(data=request.query_params)
        paging.is_valid(raise_exception=True)
        if before := paging.validated_data.get("before"):
            turns = turns.filter(number__lt=before)
        latest = list(with_ratings(turns).order_by("-number")[: TURNS_SHOWN + 1])
        shown = latest[:TURNS_SHOWN][::-1]
        earlier = shown[0].number if len(latest) > TURNS_SHOWN else None
        body = {"id": id, "title": self._entry(id).title, "turns": shown, "earlier": earlier}
        return Response(ConversationSerializer(body, context={"request": request}).data)

    @extend_schema(request=RenamingSerializer, responses={200: ConversationEntrySerializer, **PROBLEMS})
    def patch(self, request: Request, id: UUID) -> Response:
        """Rename one of your conversations."""
        refuse_if_locked(self.enrolment)
        body = RenamingSerializer(data=self.json_body())
        body.is_valid(raise_exception=True)
        self.enrolment.conversations.filter(pk=id, deleted_at=None).update(title=body.validated_data["title"])
        return Response(ConversationEntrySerializer(self._entry(id)).data)

    @extend_schema(responses={204: None, **PROBLEMS})
    def delete(self, request: Request, id: UUID) -> Response:
        """Erase one of your conversations, with its files, hand-offs and memories. A wellbeing flag stays."""
        erase(self.own_conversation(id))
        return Response(status=204)

    def _entry(self, conversation_id: UUID) -> Entry:
        if entry := entry_of(self.enrolment, conversation_id):
            return entry
        raise missing()


def _page(fetch: Callable[[Place | None, int], list[Entry]], paging: dict[str, Any]) -> Response:
    entries = fetch(paging["cursor"], paging["limit"] + 1)
    shown = entries[: paging["limit"]]
    cursor = Place(shown[-1].active_at, shown[-1].id) if len(entries) > len(shown) else None
    return Response(ConversationPageSerializer({"conversations": shown, "next": cursor}).data)
