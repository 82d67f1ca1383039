"""What clients may send."""

import unicodedata
from typing import Any

from django.utils.translation import gettext_lazy as _
from rest_framework import serializers

from chat.api.fields import TextField
from chat.api.practice import GivenAnswerSerializer, PractiseSerializer
from domain.page import Page
from domain.paths import LONGEST_GOAL, MOST_MINUTES
from domain.practice import Aid, AidKind, Controls, PathWish
from orchestrator.attachments.keeping import FILES_A_MESSAGE
from orchestrator.turns.accepting import MAX_MESSAGE_CHARACTERS, Submission


class PageSerializer(serializers.Serializer[Page]):
    """What the student has open. Its address, title or module id alone will also do."""

    title = TextField(required=False, allow_blank=True, max_length=500)
    url = TextField(required=False, allow_blank=True, max_length=2000)
    module = serializers.IntegerField(required=False, allow_null=True, min_value=0, max_value=2**63 - 1)

    def to_internal_value(self, data: Any) -> Page:
        if isinstance(data, str):
            data = {"url" if data.startswith(("http://", "https://", "/")) else "title": data}
        elif isinstance(data, int):
            data = {"module": data}
        return Page(**super().to_internal_value(data))


class PathWishSerializer(serializers.Serializer[PathWish]):
    goal = TextField(required=False, allow_blank=True, allow_null=True, max_length=LONGEST_GOAL)
    minutes = serializers.IntegerField(required=False, allow_null=True, min_value=1, max_value=MOST_MINUTES)

    def validate(self, attrs: dict[str, Any]) -> PathWish:
        return PathWish(goal=" ".join((attrs.get("goal") or "").split()), minutes=attrs.get("minutes"))


class AidSerializer(serializers.Serializer[Aid]):
    step = serializers.IntegerField(min_value=0, max_value=2**63 - 1)
    kind = serializers.ChoiceField([kind.value for kind in AidKind])

    def validate(self, attrs: dict[str, Any]) -> Aid:
        return Aid(**attrs)


class MessageSerializer(serializers.Serializer[None]):
    message = TextField(
        max_length=MAX_MESSAGE_CHARACTERS,
        trim_whitespace=False,  # the first line of pasted code keeps its indent
        error_messages={
            "blank": _("The message is blank."),
            "max_length": _("A message can have up to {max_length} characters."),
        },
    )
    conversation = serializers.UUIDField(required=False, allow_null=True)
    page = PageSerializer(required=False, allow_null=True)
    attachments = serializers.ListField(
        child=serializers.UUIDField(),
        required=False,
        allow_null=True,
        max_length=FILES_A_MESSAGE,
        error_messages={"max_length": _("A message can have up to {max_length} files.")},
        help_text="Ids of your uploads. One that was sent before is copied, and the copy has a new id.",
    )
    answer = GivenAnswerSerializer(required=False, allow_null=True)
    practise = PractiseSerializer(required=False, allow_null=True, help_text="Asks for a practice question.")
    plan = PathWishSerializer(required=False, allow_null=True, help_text="Asks for a learning path.")
    aid = AidSerializer(required=False, allow_null=True, help_text="Asks for help with a step of your path.")

    def validate_message(self, message: str) -> str:
        if all(unicodedata.category(character) in ("Cc", "Cf", "Zs", "Zl", "Zp") for character in message):
            self.fields["message"].fail("blank")
        return message

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        # Passed over like other unknown fields, this one would silently start a new conversation each time.
        for name in self.initial_data:
            if name != "conversation" and name.lower().startswith("conversation"):
                raise serializers.ValidationError({name: _("This field is called “conversation”.")})
        if sum(bool(attrs.get(name)) for name in Controls.model_fields) > 1:
            raise serializers.ValidationError(_("Send at most one of “answer”, “practise”, “plan” and “aid”."))
        return attrs

    @property
    def submission(self) -> Submission:
        data = self.validated_data
        controls = Controls(**{name: data.get(name) for name in Controls.model_fields})
        attachments = tuple(data.get("attachments") or ())
        return Submission(data["message"], data.get("conversation"), data.get("page"), controls, attachments)


class WebhookMessageSerializer(MessageSerializer):
    user = TextField(max_length=100, help_text="The username of a person who is enrolled in the course.")
    course = TextField(max_length=100, help_text="The course's code.")
    site = serializers.SlugField(required=False, help_text="Needed only where the tutor serves several sites.")
