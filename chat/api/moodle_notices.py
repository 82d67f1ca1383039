"""What the Moodle plugin reports. docs/plugin-protocol.md describes the notices."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import Annotated, Literal, TypeVar

from django.core import exceptions
from django.db import transaction
from django.utils import timezone
from drf_spectacular.utils import extend_schema
from pydantic import BaseModel, Field, TypeAdapter, ValidationError
from rest_framework.request import Request
from rest_framework.response import Response

from chat.api.base import ApiView
from chat.api.problems import Problem
from chat.api.signatures import verify_signature
from chat.tickets import Text
from courses.attempts import Findings
from courses.exam_lock import record_attempts, would_lock
from courses.models import Site, SpentNonce
from courses.moodle import site_at
from courses.moodle_roster import moodle_course
from moodle_client.plugin import OpenAttempt
from orchestrator.models import Job
from orchestrator.tasks import request_job, request_sync
from orchestrator.term.ending import reset
from orchestrator.term.inheriting import inherit

SIGNATURE_LIFETIME = timedelta(minutes=10)  # the scheme accepts five minutes either way

Message = TypeVar("Message")
MoodleId = Annotated[int, Field(gt=0, lt=2**63)]


class CourseSwitched(BaseModel):
    type: Literal["course.switched"]
    course: MoodleId
    shortname: Text
    fullname: Text
    enabled: bool

    def apply(self, site: Site) -> None:
        course = moodle_course(site, self.course, self.shortname, self.fullname)
        course.enabled = self.enabled
        course.save(update_fields=["enabled"])
        if course.enabled:
            request_sync(course)


class CourseChanged(BaseModel):
    type: Literal["course.changed"]
    course: MoodleId

    def apply(self, site: Site) -> None:
        if course := site.courses.filter(moodle_id=self.course, enabled=True).first():
            request_sync(course)


class CourseCopied(BaseModel):
    type: Literal["course.copied"]
    course: MoodleId
    shortname: Text
    fullname: Text
    source: MoodleId

    def apply(self, site: Site) -> None:
        if source := site.courses.filter(moodle_id=self.source).first():
            with suppress(exceptions.ValidationError):  # such as an import into a course that is under way
                inherit(source, moodle_course(site, self.course, self.shortname, self.fullname), "Moodle")


class CourseReset(BaseModel):
    type: Literal["course.reset"]
    course: MoodleId
    at: Annotated[int, Field(gt=0, lt=2**35)]
    newcomers: list[MoodleId]

    def apply(self, site: Site) -> None:
        course = site.courses.filter(moodle_id=self.course).first()
        at = datetime.fromtimestamp(self.at, UTC)
        if course and not course.terms.filter(was_reset=True, ended_at__gte=at).exists():  # or else it is a retry
            reset(course, self.newcomers, at)
            request_job(Job.Kind.TERM, course)


class Activity(BaseModel):
    type: Literal["activity"]
    courses: list[MoodleId]

    def apply(self, site: Site) -> None:
        for course in site.courses.filter(moodle_id__in=self.courses, enabled=True):
            request_job(Job.Kind.ACTIVITY, course)


class Attempts(BaseModel):
    type: Literal["attempts"]
    user: MoodleId
    attempts: list[OpenAttempt]

    def apply(self, site: Site) -> None:
        # Nothing is kept about someone whom the tutor does not know; it asks Moodle when they first come.
        if person := site.people.filter(moodle_id=self.user).first():
            record_attempts(person, Findings(self.attempts), as_of=timezone.now())


Notice = CourseSwitched | CourseChanged | CourseCopied | CourseReset | Activity | Attempts
_notices: TypeAdapter[Notice] = TypeAdapter(Annotated[Notice, Field(discriminator="type")])


class PluginView(ApiView):
    authentication_classes = []

    def signed(self, messages: TypeAdapter[Message]) -> tuple[Site, Message]:
        payload = self.json_body()
        connected = site_at(str(payload.get("site"))) if isinstance(payload, dict) else None
        verify_signature(self.request, connected[1].signing_key if connected else None)
        assert connected
        try:
            return connected[0], messages.validate_python(payload)
        except ValidationError as error:
            raise Problem(400, "invalid", f"{error.errors()[0]['loc']}: {error.errors()[0]['msg']}") from None

    def is_first_delivery(self, site: Site) -> bool:
        sent = f"notice {site.pk} {self.request.headers['webhook-id']}"
        return SpentNonce.spend(sent, timezone.now() + SIGNATURE_LIFETIME)


class MoodleNoticeView(PluginView):
    @extend_schema(exclude=True)
    def post(self, request: Request) -> Response:
        site, notice = self.signed(_notices)
        with transaction.atomic():
            # Played again, the notice of an attempt's end would lift the next attempt's lock.
            if self.is_first_delivery(site):
                site.note_plugin()
                notice.apply(site)
        if isinstance(notice, Attempts):
            return Response({"locked": would_lock(site, notice.attempts)})
        return Response({}, 202)
