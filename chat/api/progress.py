from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from chat.api.base import ApiView
from chat.api.responses import PROBLEMS
from courses.exam_lock import refuse_if_locked
from domain.scaffolding import Scaffold
from learners.practice import Outlook, progress_of


class ConceptProgressSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    name = serializers.CharField()
    mastery = serializers.FloatField(allow_null=True, help_text="From 0 to 1. Null before the first answer.")
    answers = serializers.IntegerField()
    established = serializers.BooleanField(help_text="There is enough evidence to teach by.")
    scaffold = serializers.ChoiceField([scaffold.value for scaffold in Scaffold])
    due = serializers.BooleanField(help_text="One of its questions is due for review.")
    can_practise = serializers.BooleanField()
    prerequisites = serializers.ListField(child=serializers.IntegerField(), help_text="Ids in this list.")
    depth = serializers.IntegerField(help_text="The longest chain of prerequisites below it in this list.")
    group = serializers.CharField(help_text="The title of the material that introduces it.")


class ProgressSerializer(serializers.Serializer[Any]):
    concepts = ConceptProgressSerializer(many=True)


class ProgressView(ApiView):
    @extend_schema(responses={200: ProgressSerializer, **PROBLEMS})
    def get(self, request: Request) -> Response:
        """Your mastery of the course's core concepts, and of any other that you have answered questions on."""
        refuse_if_locked(self.enrolment)
        return Response(ProgressSerializer({"concepts": progress_of(Outlook(self.enrolment))}).data)
