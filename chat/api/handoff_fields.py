"""What the routes of “Ask my teacher” take and give."""

from typing import Any

from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _
from rest_framework import serializers

from agents.ethical import support_message
from agents.translator import detect_language
from chat.api.fields import TextField
from chat.rendering import render_reply
from domain.vocabulary import Language
from orchestrator.handoffs.actions import MAX_NOTE_CHARACTERS
from orchestrator.models import Handoff, TeacherReply


def support_for(note: str, contacts: str, *, flagged: bool) -> str:
    language = detect_language(note, Language.from_code(get_language() or "", Language.ENGLISH)).language
    return support_message(language, contacts, flagged=flagged)


class TeacherSerializer(serializers.Serializer[Any]):
    available = serializers.BooleanField(help_text="Whether the course has a teacher to hand a conversation to.")
    names = serializers.ListField(child=serializers.CharField(), help_text="The teachers' usernames.")
    unread = serializers.ListField(child=serializers.UUIDField(), help_text="Conversations with an unread reply.")


class HandOverSerializer(serializers.Serializer[None]):
    note = TextField(
        default="",
        allow_blank=True,
        max_length=MAX_NOTE_CHARACTERS,
        error_messages={"max_length": _("A note can have up to {max_length} characters.")},
    )
    consent = serializers.BooleanField(
        default=False, help_text="Must be true: the teachers may read the conversation so far, its files and my name."
    )
    start = serializers.BooleanField(default=False, help_text="Start the conversation, under an id that you made up.")


class RepliesReadSerializer(serializers.Serializer[None]):
    read = serializers.IntegerField(min_value=0, max_value=2**63 - 1, help_text="The last reply that was seen.")


class TeacherReplySerializer(serializers.Serializer[TeacherReply]):
    id = serializers.IntegerField()
    author = serializers.CharField(allow_null=True, help_text="Null once that teacher has been deleted.")
    text = serializers.CharField(help_text="Markdown.")
    html = serializers.SerializerMethodField(help_text="The text as HTML that is safe to insert.")
    created_at = serializers.DateTimeField()
    read_at = serializers.DateTimeField(allow_null=True)

    def get_html(self, reply: TeacherReply) -> str:
        return render_reply(reply.text)


class HandoffSerializer(serializers.Serializer[Handoff]):
    id = serializers.IntegerField()
    conversation = serializers.UUIDField(source="conversation_id")
    after_turn = serializers.SerializerMethodField(help_text="The id of the last turn that it shares, if any.")
    note = serializers.CharField()
    consented_at = serializers.DateTimeField(source="created_at")
    withdrawn_at = serializers.DateTimeField(allow_null=True)
    closed = serializers.SerializerMethodField(help_text="A teacher has replied, or marked it as dealt with.")
    support_html = serializers.SerializerMethodField(help_text="Where to find help, if the note suggests danger.")
    replies = TeacherReplySerializer(many=True)

    def get_after_turn(self, handoff: Handoff) -> str | None:
        shared = handoff.conversation.turns.filter(number__lte=handoff.last_turn)
        turn_id = shared.order_by("number").values_list("pk", flat=True).last()
        return str(turn_id) if turn_id else None

    def get_closed(self, handoff: Handoff) -> bool:
        return bool(handoff.item and handoff.item.resolved)

    def get_support_html(self, handoff: Handoff) -> str:
        if not handoff.wellbeing:
            return ""
        contacts = handoff.conversation.enrolment.course.all_support_contacts
        return render_reply(support_for(handoff.note, contacts, flagged=True))


class HandoffsSerializer(serializers.Serializer[Any]):
    handoffs = HandoffSerializer(many=True, help_text="Oldest first.")
    messages = serializers.IntegerField(help_text="How many of your messages a hand-off would share now.")
    files = serializers.ListField(child=serializers.CharField(), help_text="The names of the files that it would.")
    offer_after = serializers.UUIDField(allow_null=True, help_text="A turn after which a teacher may be welcome.")
