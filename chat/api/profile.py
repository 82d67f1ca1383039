from typing import Any

from django.db import transaction
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from agents import secretary
from chat.api.base import ApiView
from chat.api.responses import PROBLEMS
from courses.exam_lock import lock_of
from courses.models import Enrolment
from domain.vocabulary import Language
from learners.profile.leanings import VALUES
from learners.profile.notes import notes_of, visible
from learners.profile.preferences import Origin, choose, settings_of
from learners.profile.record import kept_record
from learners.profile.switches import set_switches, taste_and_switches
from orchestrator.tutor.remembering import memory_of


class StrictSerializer(serializers.Serializer[Any]):
    """A misspelt switch that was passed over would stay on while its owner believed it off."""

    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, dict) and data.keys() - self.fields.keys():
            raise serializers.ValidationError(
                {"non_field_errors": [_("The fields here are: %(names)s.") % {"names": ", ".join(self.fields)}]}
            )
        return super().to_internal_value(data)


class SwitchesSerializer(StrictSerializer):
    memory = serializers.BooleanField(required=False, help_text="Switching it off deletes the notes.")
    risk_scoring = serializers.BooleanField(required=False)
    trials = serializers.BooleanField(required=False)


class ChoicesSerializer(StrictSerializer):
    """Null returns a preference to automatic."""

    order = serializers.ChoiceField(VALUES["order"], required=False, allow_null=True)
    pace = serializers.ChoiceField(VALUES["pace"], required=False, allow_null=True)
    form = serializers.ChoiceField(VALUES["form"], required=False, allow_null=True)
    plain_language = serializers.BooleanField(required=False, allow_null=True)
    short_answers = serializers.BooleanField(required=False, allow_null=True)


class ProfileChangeSerializer(StrictSerializer):
    preferences = ChoicesSerializer(required=False)
    switches = SwitchesSerializer(required=False)


class SettingSerializer(serializers.Serializer[Any]):
    value = serializers.JSONField(allow_null=True)
    source = serializers.ChoiceField([origin.value for origin in Origin])  # type: ignore[assignment]


class MemorySerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    text = serializers.CharField()
    at = serializers.DateTimeField()


class ProfileSerializer(serializers.Serializer[Any]):
    preferences = serializers.DictField(child=SettingSerializer(), help_text=f"By name: {', '.join(VALUES)}.")
    switches = SwitchesSerializer(help_text="They hold in all of the person's courses.")
    memories = MemorySerializer(many=True, help_text="Latest first. Empty during an exam lock.")
    record = serializers.ListField(child=serializers.CharField(), help_text="From the kept Moodle records.")


class ProfileView(ApiView):
    @extend_schema(responses={200: ProfileSerializer, **PROBLEMS})
    def get(self, request: Request) -> Response:
        """What the tutor knows about you in this course."""
        return Response(ProfileSerializer(_profile_of(self.enrolment)).data)

    @extend_schema(request=ProfileChangeSerializer, responses={200: ProfileSerializer, **PROBLEMS})
    def patch(self, request: Request) -> Response:
        """Change the preferences and switches that the body names."""
        body = ProfileChangeSerializer(data=self.json_body())
        body.is_valid(raise_exception=True)
        with transaction.atomic():
            if switches := body.validated_data.get("switches"):
                set_switches(self.enrolment.person_id, switches)
            if preferences := body.validated_data.get("preferences"):
                choose(self.enrolment, preferences)
        return self.get(request)


class MemoriesView(ApiView):
    @extend_schema(operation_id="forget_memories", responses={204: None, **PROBLEMS})
    def delete(self, request: Request) -> Response:
        """Delete all of your notes in this course."""
        self.enrolment.notes.all().delete()
        return Response(status=204)


class MemoryView(ApiView):
    @extend_schema(operation_id="forget_memory", responses={204: None, **PROBLEMS})
    def delete(self, request: Request, id: int) -> Response:
        """Delete one of your notes."""
        get_object_or_404(self.enrolment.notes, pk=id).delete()
        return Response(status=204)


def _profile_of(enrolment: Enrolment) -> dict[str, object]:
    language, now = (
        Language.from_code(get_language() or "", Language.ENGLISH),
        timezone.localtime(timezone=enrolment.time_zone),
    )
    taste, switches = taste_and_switches(enrolment)
    notes = [] if lock_of(enrolment) else visible(enrolment, notes_of(enrolment))
    records = kept_record(enrolment)
    return {
        "preferences": settings_of(taste, enrolment.course_id),
        "switches": switches,
        "memories": [
            {"id": note.pk, "text": secretary.for_student(memory_of(note, now), language), "at": note.at}
            for note in notes
        ],
        "record": secretary.record_lines(records, language, now) if records else [],
    }
