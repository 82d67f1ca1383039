"""Thumbs on a reply."""

from typing import Any
from uuid import UUID

from django.db.models import OuterRef, QuerySet, Subquery
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from agents import ethical
from chat.api.base import ApiView
from chat.api.fields import TextField
from chat.api.problems import Problem
from chat.api.responses import PROBLEMS, KnownLater, TurnSerializer
from courses.models import InboxItem
from domain.vocabulary import Language
from orchestrator.models import Turn
from orchestrator.models.turns import Complaint
from orchestrator.turns.rating import NotAnswered, rate_by_thumbs
from rl.cells import Source
from rl.models import Reward

LONGEST_COMMENT = 1000


class FeedbackSerializer(serializers.Serializer[None]):
    helpful = serializers.BooleanField()
    reason = serializers.ChoiceField(
        Complaint.choices, required=False, allow_null=True, help_text="If it did not help."
    )
    comment = TextField(required=False, allow_blank=True, allow_null=True, max_length=LONGEST_COMMENT)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if attrs["helpful"] and attrs.get("reason"):
            raise serializers.ValidationError({"reason": _("A reason goes only with an answer that did not help.")})
        return attrs


class KeptFeedbackSerializer(FeedbackSerializer):
    support = serializers.CharField(required=False, help_text="If the comment shows signs of self-harm.")


class RatedTurnSerializer(TurnSerializer):
    helpful = serializers.SerializerMethodField(help_text="The student's thumbs, if any.")
    reason = KnownLater(source="complaint")
    comment = KnownLater()

    def get_helpful(self, turn: Any) -> bool | None:
        return None if turn.thumbs is None else bool(turn.thumbs > 0)


def with_ratings(turns: QuerySet[Turn]) -> QuerySet[Turn]:
    """For `RatedTurnSerializer`."""
    thumbs = Reward.objects.filter(turn_id=OuterRef("pk"), source=Source.THUMBS).values("value")
    return turns.annotate(thumbs=Subquery(thumbs))


class FeedbackView(ApiView):
    @extend_schema(request=FeedbackSerializer, responses={200: KeptFeedbackSerializer, **PROBLEMS})
    def post(self, request: Request, id: UUID) -> Response:
        """Say whether a reply helped. This replaces any earlier verdict on it."""
        turn = self.own_turn(id)
        body = FeedbackSerializer(data=self.json_body())
        body.is_valid(raise_exception=True)
        given = body.validated_data
        comment = given.get("comment") or ""
        try:
            rate_by_thumbs(turn, given["helpful"], given.get("reason") or "", comment)
        except NotAnswered:
            raise Problem(409, "not-answered", _("This turn has no reply to rate.")) from None
        if not ethical.signs_of_self_harm(comment):
            return Response(given)
        InboxItem.raise_for(self.enrolment, turn.pk, InboxItem.Kind.WELLBEING, note=comment)
        language = Language.from_code(turn.language, Language.ENGLISH)
        support = ethical.support_message(language, self.enrolment.course.all_support_contacts)
        return Response({**given, "support": support})
