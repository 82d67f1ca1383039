"""What clients get back."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from chat.api.attachment_fields import AttachmentSerializer
from chat.api.practice import ExerciseSerializer, OfferSerializer, ResultSerializer, describe_exercise
from chat.api.why import why
from chat.reading import Bookmark
from chat.rendering import render_reply
from domain.citations import Citation, load_citations
from domain.practice import load_controls, load_practice
from domain.vocabulary import Intent
from orchestrator.models import EXPLAINS, Outcome, Turn, TurnEvent
from orchestrator.models.turns import Stage
from orchestrator.turns.stream import shown_after
from storage.leases import Status

_render_once = lru_cache(maxsize=1)(render_reply)  # a reply and its lead are mostly the same text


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
    from_tool = serializers.BooleanField(help_text="A tool's result, and no part of the course's material.")


_CITATION = CitationSerializer()  # making a serializer takes longer than using it


class KnownLater(serializers.CharField):
    """Null until the turn has got that far."""

    def __init__(self, **options: Any) -> None:
        super().__init__(allow_null=True, **options)

    def get_attribute(self, instance: Any) -> Any:
        return super().get_attribute(instance) or None


class TurnProgressSerializer(serializers.Serializer[Any]):
    stage = serializers.ChoiceField(Stage.values, allow_null=True, help_text="Set once one has taken a moment.")
    html = serializers.CharField(help_text="The paragraphs so far.")


def describe_progress(turn: Turn, events: Iterable[TurnEvent]) -> dict[str, str | None]:
    """The paragraphs are rendered together, so that a list which spans several keeps its numbers."""
    return {"stage": turn.stage or None, "html": render_reply("\n\n".join(shown_after(events)))}


class TurnSerializer(serializers.Serializer[Turn]):
    id = serializers.UUIDField()
    conversation = serializers.UUIDField(source="conversation_id")
    status = serializers.ChoiceField(Status.choices)
    message = serializers.CharField()
    attachments = AttachmentSerializer(many=True)
    controls = serializers.SerializerMethodField(help_text="Its `answer`, `practise`, `plan` or `aid`, as sent.")
    progress = serializers.SerializerMethodField(help_text="Null once the turn has ended.")
    reply = serializers.CharField(help_text="Markdown. Empty until the turn has ended.")
    reply_html = serializers.SerializerMethodField(help_text="The reply as HTML that is safe to insert.")
    lead_html = serializers.SerializerMethodField(help_text="The same, without what controls show instead.")
    exercise = serializers.SerializerMethodField()
    result = serializers.SerializerMethodField()
    offer = serializers.SerializerMethodField()
    path = serializers.IntegerField(source="path_id", allow_null=True, help_text="The learning path that it planned.")
    concept = serializers.IntegerField(source="concept_id", allow_null=True, help_text="The one that it explained.")
    explains = serializers.SerializerMethodField(help_text="Whether it is an explanation, which can be followed up.")
    why = serializers.SerializerMethodField(help_text="Why this answer, in a sentence in the request's language.")
    scaffold = KnownLater()
    help_level = KnownLater()
    language = KnownLater()
    intent = KnownLater()
    strategy = KnownLater()
    basis = KnownLater()
    degraded = serializers.BooleanField()
    citations = serializers.SerializerMethodField()
    created_at = serializers.DateTimeField()

    def get_controls(self, turn: Turn) -> dict[str, Any] | None:
        return load_controls(turn.controls).model_dump(mode="json", exclude_defaults=True) or None

    @extend_schema_field(TurnProgressSerializer(allow_null=True))
    def get_progress(self, turn: Turn) -> Any:
        if not turn.is_open:
            return None
        return describe_progress(turn, turn.events.order_by("number") if turn.last_event else [])

    def get_explains(self, turn: Turn) -> bool:
        return turn.outcome in (*EXPLAINS, Outcome.OUTSIDE) and turn.intent in (Intent.CONCEPTUAL, Intent.PROCEDURAL)

    def get_why(self, turn: Turn) -> str | None:
        return why(turn)

    def get_reply_html(self, turn: Turn) -> str:
        return _render_once(turn.reply)

    def get_lead_html(self, turn: Turn) -> str:
        practice = load_practice(turn.practice)
        return _render_once(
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
        stored = load_citations(turn.citations) if turn.reply else []
        citations = [self._with_links(citation, turn) for citation in stored]
        return [_CITATION.to_representation(citation) for citation in citations]

    def _with_links(self, citation: Citation, turn: Turn) -> dict[str, Any]:
        passage_url = ""
        if citation.is_of_material:
            bookmark = Bookmark.today(turn.enrolment_id, citation.document_id, citation.passage_id)
            passage_url = self.context["request"].build_absolute_uri(f"{bookmark.path()}#cited")
        links = {"url": citation.url or passage_url, "passage_url": passage_url}
        return {**vars(citation), **links, "from_tool": citation.is_from_a_tool}


class ProblemSerializer(serializers.Serializer[Any]):
    type = serializers.CharField()
    title = serializers.CharField()
    status = serializers.IntegerField()
    detail = serializers.CharField()


PROBLEMS: dict[Any, Any] = {(status, "application/problem+json"): ProblemSerializer for status in ("4XX", "5XX")}
