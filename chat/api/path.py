from typing import Any

from django.http import Http404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from chat.api.base import ApiView
from chat.api.practice import NamedConceptSerializer
from chat.api.responses import PROBLEMS
from chat.reading import Bookmark
from courses.access import clearance_of
from courses.exam_lock import refuse_if_locked
from domain.practice import AidKind
from learners.models import LearningPath, PathStep
from learners.paths.keeping import mark_seen, put_away
from learners.paths.progress import set_done
from learners.paths.showing import ShownStep, visible_step
from orchestrator.paths.adapting import up_to_date


class StepSerializer(serializers.Serializer[ShownStep]):
    id = serializers.IntegerField()
    title = serializers.CharField()
    locator = serializers.CharField(source="start.locator")
    url = serializers.SerializerMethodField(help_text="Opens the material where the step starts.")
    minutes = serializers.IntegerField()
    part = serializers.IntegerField()
    parts = serializers.IntegerField(help_text="More than one where a long resource is split.")
    reason = serializers.CharField()
    concept = NamedConceptSerializer(allow_null=True)
    state = serializers.ChoiceField(["to_do", "done"])
    done_by = serializers.ChoiceField(PathStep.DoneBy.values, allow_null=True)
    is_new = serializers.BooleanField(help_text="The last change added it.")
    aids = serializers.ListField(child=serializers.ChoiceField([kind.value for kind in AidKind]))

    def get_url(self, step: ShownStep) -> str:
        request, start = self.context["request"], step.start
        bookmark = Bookmark.today(request.auth.pk, start.document_id, start.passage_id)
        return start.url or str(request.build_absolute_uri(f"{bookmark.path()}#cited"))


class DiagnosisSerializer(serializers.Serializer[Any]):
    summary = serializers.CharField()
    preferences = serializers.CharField()
    mastered = NamedConceptSerializer(many=True)
    weak = NamedConceptSerializer(many=True)
    not_studied = NamedConceptSerializer(many=True)


class PathSerializer(serializers.Serializer[Any]):
    """Its texts are plain, not Markdown."""

    id = serializers.IntegerField()
    revision = serializers.IntegerField(help_text="Rises at each change.")
    origin = serializers.ChoiceField(LearningPath.Origin.values)
    seen = serializers.BooleanField()
    goal = serializers.CharField()
    minutes_available = serializers.IntegerField(allow_null=True)
    minutes = serializers.IntegerField(help_text="Left to do.")
    reason = serializers.CharField()
    changed = serializers.CharField(help_text="Why it last changed, if it has.")
    diagnosis = DiagnosisSerializer()
    steps = StepSerializer(many=True)


class CurrentPathSerializer(serializers.Serializer[Any]):
    path = PathSerializer(allow_null=True)


class SeenSerializer(serializers.Serializer[None]):
    seen = serializers.BooleanField()


class DoneSerializer(serializers.Serializer[None]):
    done = serializers.BooleanField()


_RESPONSES = {200: CurrentPathSerializer, **PROBLEMS}


class _PathView(ApiView):
    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        refuse_if_locked(self.enrolment)

    def flag(self, serializer: type[serializers.Serializer[None]], name: str) -> bool:
        body = serializer(data=self.json_body())
        body.is_valid(raise_exception=True)
        return bool(body.validated_data[name])

    def current(self) -> Response:
        body = CurrentPathSerializer({"path": up_to_date(self.enrolment)}, context={"request": self.request})
        return Response(body.data)


class PathView(_PathView):
    @extend_schema(responses=_RESPONSES)
    def get(self, request: Request) -> Response:
        """Your learning path, brought up to date by code. No chat model is called."""
        return self.current()

    @extend_schema(request={"application/json": SeenSerializer}, responses=_RESPONSES)
    def patch(self, request: Request) -> Response:
        """Say that you have seen the path that was offered."""
        mark_seen(self.enrolment, seen=self.flag(SeenSerializer, "seen"))
        return self.current()

    @extend_schema(responses={204: None, **PROBLEMS})
    def delete(self, request: Request) -> Response:
        """Put your path away."""
        put_away(self.enrolment)
        return Response(status=204)


class StepView(_PathView):
    @extend_schema(request={"application/json": DoneSerializer}, responses=_RESPONSES)
    def patch(self, request: Request, id: int) -> Response:
        """Tick off a step, or reopen it. The path comes back adapted."""
        done = self.flag(DoneSerializer, "done")
        if visible_step(self.enrolment, clearance_of(self.enrolment), id) is None:
            raise Http404
        set_done(self.enrolment, id, done=done)
        return self.current()
