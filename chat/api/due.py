from typing import Any

from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from chat.api.base import ApiView
from chat.api.practice import NamedConceptSerializer
from chat.api.responses import PROBLEMS
from courses.exam_lock import refuse_if_locked
from domain.records import Deadline, Occasion, Records
from learners.practice import Outlook
from learners.records.deadlines import own_deadlines


class DeadlineSerializer(serializers.Serializer[Deadline]):
    name = serializers.CharField(source="activity.name")
    url = serializers.CharField(source="activity.url", help_text="Empty for coursework outside Moodle.")
    at = serializers.DateTimeField()
    occasion = serializers.ChoiceField([occasion.value for occasion in Occasion])
    overdue = serializers.SerializerMethodField()

    def get_overdue(self, deadline: Deadline) -> bool:
        return deadline.is_overdue(timezone.now())


class DueSerializer(serializers.Serializer[Any]):
    state = serializers.ChoiceField(["ok", "no_consent", "no_records", "unavailable"], help_text="Of the deadlines.")
    as_of = serializers.DateTimeField(allow_null=True, help_text="Set when kept facts stand in for Moodle's.")
    time_zone = serializers.CharField(help_text="Your own, in which the tutor's replies give dates too.")
    deadlines = DeadlineSerializer(many=True, help_text="The soonest first.")
    reviews = NamedConceptSerializer(many=True, help_text="Concepts with a question that is due for review.")


class DueView(ApiView):
    @extend_schema(responses={200: DueSerializer, **PROBLEMS})
    def get(self, request: Request) -> Response:
        """Your deadlines, and the concepts that are due for review."""
        refuse_if_locked(self.enrolment)
        outlook, records = Outlook(self.enrolment), own_deadlines(self.enrolment, self.enrolment.course.language)
        due = {
            "state": _state_of(records),
            "as_of": records and records.kept_since,
            "time_zone": self.enrolment.time_zone.key,
            "deadlines": (records and records.deadlines) or [],
            "reviews": [concept for concept in outlook.in_course_order if concept.id in outlook.due],
        }
        return Response(DueSerializer(due).data)


def _state_of(records: Records | None) -> str:
    if records is None:
        return "no_records"
    return "no_consent" if records.declined else "unavailable" if records.deadlines is None else "ok"
