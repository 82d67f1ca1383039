"""What clients get back."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from chat.api.attachment_fields import AttachmentSerializer
from chat.api.practice import ExerciseSerializer, OfferSerializer, ResultSerializer, describe_exercise
from chat.reading import Bookmark
from chat.rendering import render_reply
from domain.citations import NO_PASSAGE, Citation, load_citations
from domain.practice import load_practice
from orchestrator.models import Turn
from storage.leases import Status


class CitationSerializer(serializers.Serializer[Any]):
    source = serializers.CharField()  # type: ignore[assignment]
    title = serializers.CharField()
    locator = serializers.CharField()
    url = serializers.CharField(help_text="Opens the source at the locator: in Moodle if it is there.")
    passage_url = serializers.CharField(help_text="Opens the passage within its document's text, for a day or more.")
    excerpt = serializers.CharField(help_text="The passage itself.")
    marker = serializers.CharField(help_text="What stands for it in the reply, such as `[1]`.")
    reference = serializers.CharField(help_text="In the course's citation style.")
    claims = serializers.ListField(child=serializers.CharField(), help_text="The reply's sentences that it supports.")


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
    attachments = AttachmentSerializer(many=True)
    reply = serializers.CharField(help_text="Markdown. Empty until the turn has ended.")
    reply_html = serializers.SerializerMethodField(help_text="The reply as HTML that is safe to insert.")
    lead_html = serializers.SerializerMethodField(help_text="The same, without what controls show instead.")
    exercise = serializers.SerializerMethodField()
    result = serializers.SerializerMethodField()
    offer = serializers.SerializerMethodField()
    path = serializers.IntegerField(source="path_id", allow_null=True, help_text="The learning path that it planned.")
    scaffold = KnownLater()
    help_level = KnownLater()
    language = KnownLater()
    intent = KnownLater()
    strategy = KnownLater()
    basis = KnownLater()
    degraded = serializers.BooleanField()
    citations = serializers.SerializerMethodField()
    created_at = serializers.DateTimeField()

    def get_reply_html(self, turn: Turn) -> str:
        return render_reply(turn.reply)

    def get_lead_html(self, turn: Turn) -> str:
        practice = load_practice(turn.practice)
        return render_reply(
            turn.reply.removesuffix(practice.ending) if practice.card or practice.result else turn.reply
        )

    @extend_schema_field(ExerciseSerializer(allow_null=True))
    def get_exercise(self, turn: Turn) -> Any:
        card = load_practice(turn.practice).card
        return describe_exercise(card, turn.exercise) if card and turn.exercise else None

    @extend_schema_field(ResultSerializer(allow_null=True))
    def get_result(self, turn: Turn) -> Any:
        result = load_practice(turn.practice).result
        return ResultSerializer(result).data if result else None

    @extend_schema_field(OfferSerializer(allow_null=True))
    def get_offer(self, turn: Turn) -> Any:
        offer = load_practice(turn.practice).offer
        return OfferSerializer(offer).data if offer else None

    @extend_schema_field(CitationSerializer(many=True))
    def get_citations(self, turn: Turn) -> Any:
        citations = [self._with_links(citation, turn) for citation in load_citations(turn.citations)]
        return CitationSerializer(citations, many=True).data

    def _with_links(self, citation: Citation, turn: Turn) -> dict[str, Any]:
        passage_url = ""
        if citation.passage_id != NO_PASSAGE:
            bookmark = Bookmark.today(turn.enrolment_id, citation.document_id, citation.passage_id)
            passage_url = self.context["request"].build_absolute_uri(f"{bookmark.path()}#cited")
        return {**vars(citation), "url": citation.url or passage_url, "passage_url": passage_url}


class ProblemSerializer(serializers.Serializer[Any]):
    type = serializers.CharField()
    title = serializers.CharField()
    status = serializers.IntegerField()
    detail = serializers.CharField()


PROBLEMS: dict[Any, Any] = {(status, "application/problem+json"): ProblemSerializer for status in ("4XX", "5XX")}
