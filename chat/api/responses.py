"""What clients get back."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from chat.rendering import render_reply
from domain.citations import load_citations
from orchestrator.models import Turn
from storage.leases import Status


class CitationSerializer(serializers.Serializer[Any]):
    source = serializers.CharField()  # type: ignore[assignment]
    title = serializers.CharField()
    locator = serializers.CharField()
    url = serializers.CharField()
    excerpt = serializers.CharField(help_text="The passage itself.")


class KnownLater(serializers.CharField):
    """Null until the turn has got that far."""

    def __init__(self) -> None:
        super().__init__(allow_null=True)

    def get_attribute(self, instance: Any) -> Any:
        return super().get_attribute(instance) or None


class TurnSerializer(serializers.Serializer[Turn]):
    id = serializers.UUIDField()
    conversation = serializers.UUIDField(source="conversation_id")
    status = serializers.ChoiceField(Status.choices)
    message = serializers.CharField()
    reply = serializers.CharField(help_text="Markdown. Empty until the turn has ended.")
    reply_html = serializers.SerializerMethodField(help_text="The reply as HTML that is safe to insert.")
    language = KnownLater()
    intent = KnownLater()
    strategy = KnownLater()
    basis = KnownLater()
    degraded = serializers.BooleanField()
    citations = serializers.SerializerMethodField()
    created_at = serializers.DateTimeField()

    def get_reply_html(self, turn: Turn) -> str:
        return render_reply(turn.reply)

    @extend_schema_field(CitationSerializer(many=True))
    def get_citations(self, turn: Turn) -> Any:
        return CitationSerializer(load_citations(turn.citations), many=True).data


class ProblemSerializer(serializers.Serializer[Any]):
    type = serializers.CharField()
    title = serializers.CharField()
    status = serializers.IntegerField()
    detail = serializers.CharField()


PROBLEMS: dict[Any, Any] = {(status, "application/problem+json"): ProblemSerializer for status in ("4XX", "5XX")}
