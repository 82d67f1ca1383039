from typing import Any

from django.conf import settings
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from chat.api.attachment_fields import UploadLimitsSerializer, upload_limits
from chat.api.base import ApiView
from chat.api.consent import ConsentSerializer, consent_of
from chat.api.handoffs import TeacherSerializer, teacher_status
from chat.api.locks import describe_lock
from chat.api.notice import NoticeStateSerializer, notice_state
from chat.api.responses import PROBLEMS
from chat.api.tool_servers import ToolServerSerializer, tool_servers_of
from chat.branding import InstitutionSerializer, institution_of
from chat.term.invitations import InvitationSerializer, invitation_for
from courses.access import clearance_of
from courses.exam_lock import lock_of
from courses.moodle import moodle_of
from inference.models import chat_status
from knowledge.outline import outline
from learners.paths.keeping import is_path_offered
from orchestrator.turns.quota import quota_of


class CourseSerializer(serializers.Serializer[Any]):
    code = serializers.CharField()
    title = serializers.CharField()
    language = serializers.CharField()


class QuotaSerializer(serializers.Serializer[Any]):
    left_today = serializers.IntegerField()
    resets_at = serializers.DateTimeField()


class ModelSerializer(serializers.Serializer[Any]):
    state = serializers.ChoiceField(["none", "fetching", "loading", "ready", "failed"])
    done_bytes = serializers.IntegerField()
    total_bytes = serializers.IntegerField()


class LockSerializer(serializers.Serializer[Any]):
    detail = serializers.CharField()
    until = serializers.DateTimeField()


class MeSerializer(serializers.Serializer[Any]):
    username = serializers.CharField()
    role = serializers.CharField()
    course = CourseSerializer()
    institution = InstitutionSerializer()
    topics = serializers.ListField(child=serializers.CharField(), help_text="Titles of the first material.")
    lock = LockSerializer(allow_null=True, help_text="Set during a quiz attempt or a blackout.")
    has_records = serializers.BooleanField(help_text="Whether Moodle has deadlines and grades for this person.")
    path_offered = serializers.BooleanField(help_text="A learning path has been offered, and not yet seen.")
    invitation = InvitationSerializer(allow_null=True, help_text="To a unit check or the survey.")
    consent = ConsentSerializer()
    tool_servers = ToolServerSerializer(many=True)
    notice = NoticeStateSerializer()
    uploads = UploadLimitsSerializer()
    teacher = TeacherSerializer()
    quota = QuotaSerializer()
    model = ModelSerializer(allow_null=True, help_text="Null where the chat model belongs to a separate worker.")


class MeView(ApiView):
    @extend_schema(responses={200: MeSerializer, **PROBLEMS})
    def get(self, request: Request) -> Response:
        """Whom the token names, and what they can expect. No model is called."""
        enrolment = self.enrolment
        lock = lock_of(enrolment)
        me = {
            "username": enrolment.person.username,
            "role": enrolment.role,
            "course": enrolment.course,
            "institution": institution_of(enrolment),
            "topics": [] if lock else outline(clearance_of(enrolment)),
            "lock": lock and describe_lock(lock, enrolment),
            "has_records": bool(
                enrolment.person.moodle_id and enrolment.course.moodle_id and moodle_of(enrolment.course.site)
            ),
            "path_offered": not lock and is_path_offered(enrolment),
            "invitation": None if lock else invitation_for(enrolment),
            "consent": consent_of(enrolment),
            "tool_servers": tool_servers_of(enrolment),
            "notice": notice_state(enrolment),
            "uploads": upload_limits(enrolment),
            "teacher": teacher_status(enrolment),
            "quota": quota_of(enrolment),
            "model": None if settings.REDIS_URL else chat_status(),
        }
        return Response(MeSerializer(me).data)
