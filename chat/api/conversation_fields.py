"""What the routes for conversations take and give."""

from datetime import datetime
from typing import Any
from uuid import UUID

from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode
from django.utils.timezone import is_naive
from django.utils.translation import gettext as _
from rest_framework import serializers

from chat.api.feedback import RatedTurnSerializer
from chat.api.fields import TextField
from orchestrator.conversations.listing import LONGEST_TITLE, Place

TURNS_SHOWN = 100
USUAL_PAGE, LARGEST_PAGE = 30, 100
LONGEST_QUERY = 200


class CursorField(TextField):
    def to_representation(self, place: Any) -> str:
        return urlsafe_base64_encode(f"{place.active_at.isoformat()} {place.id}".encode())

    def to_internal_value(self, data: object) -> Any:
        try:
            moment, conversation_id = urlsafe_base64_decode(super().to_internal_value(data)).decode().split()
            place = Place(datetime.fromisoformat(moment), UUID(conversation_id))
        except ValueError:
            place = None
        if place is None or is_naive(place.active_at) or place.active_at.utcoffset():
            raise serializers.ValidationError(_("Send the “next” of the page before, as it came."))
        return place


class PagingSerializer(serializers.Serializer[Any]):
    cursor = CursorField(default=None, allow_null=True, help_text="The `next` of the page before.")
    limit = serializers.IntegerField(default=USUAL_PAGE, min_value=1, max_value=LARGEST_PAGE)


class SearchSerializer(PagingSerializer):
    q = TextField(max_length=LONGEST_QUERY)


class EarlierTurnsSerializer(serializers.Serializer[Any]):
    before = serializers.IntegerField(required=False, min_value=1, help_text="The `earlier` of the page before.")


class RenamingSerializer(serializers.Serializer[Any]):
    title = TextField(max_length=LONGEST_TITLE, allow_blank=True, help_text="Blank returns to the automatic title.")

    def validate_title(self, title: str) -> str:
        return " ".join(title.split())


class SnippetSerializer(serializers.Serializer[Any]):
    turn = serializers.UUIDField(allow_null=True, help_text="Null in a hand-off.")
    before = serializers.CharField()
    match = serializers.CharField()
    after = serializers.CharField()


class ConversationEntrySerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField()
    title = serializers.CharField(help_text="Plain text. Empty if no message can serve as one.")
    renamed = serializers.BooleanField(help_text="The title is the student's own.")
    turn_count = serializers.IntegerField()
    created_at = serializers.DateTimeField()
    active_at = serializers.DateTimeField()
    snippet = SnippetSerializer(allow_null=True, help_text="Plain text around what a search found.")


class ConversationPageSerializer(serializers.Serializer[Any]):
    conversations = ConversationEntrySerializer(many=True)
    next = CursorField(allow_null=True)


class ConversationSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField()
    title = serializers.CharField()
    turns = RatedTurnSerializer(many=True, help_text=f"The last {TURNS_SHOWN}, oldest first.")
    earlier = serializers.IntegerField(allow_null=True, help_text="Send it as `before` for the turns before these.")
