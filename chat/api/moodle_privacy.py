"""Moodle's privacy requests, as the plugin passes them on. docs/plugin-protocol.md describes them."""

from typing import Annotated, Literal

from django.db.models import QuerySet
from django.http import HttpResponseBase
from django.utils import translation
from drf_spectacular.utils import extend_schema
from pydantic import BaseModel, Field, TypeAdapter
from rest_framework.request import Request
from rest_framework.response import Response

from chat.api.moodle_notices import MoodleId, PluginView
from chat.api.own_data import export_response
from chat.api.problems import Problem
from courses.models import Enrolment, Person, Site
from domain.vocabulary import Language
from orchestrator.privacy.exporting import enrolments_of, refuse_during_an_exam
from orchestrator.privacy.requests import erase_on_request


class AboutOneUser(BaseModel):
    """In one `course` or, without it, everywhere `except` in some."""

    user: MoodleId
    course: MoodleId | None = None
    spared: list[MoodleId] = Field([], alias="except")

    def person_at(self, site: Site) -> Person | None:
        return site.people.filter(moodle_id=self.user).first()

    def enrolments(self, person: Person) -> list[Enrolment]:
        if self.course:
            return [each for each in enrolments_of(person) if each.course.moodle_id == self.course]
        return [each for each in enrolments_of(person) if each.course.moodle_id not in self.spared]


class Export(AboutOneUser):
    type: Literal["privacy.export"]
    lang: str = ""

    def answer(self, site: Site) -> HttpResponseBase:
        person = self.person_at(site)
        enrolments = self.enrolments(person) if person else []
        if person is None or (self.course and not enrolments):
            return Response(status=204)
        refuse_during_an_exam(person)  # Moodle may be set to approve a student's request by itself
        with translation.override(Language.from_code(self.lang, Language.ENGLISH)):
            return export_response(person, enrolments)


class EraseUser(AboutOneUser):
    type: Literal["privacy.erase_user"]

    def answer(self, site: Site) -> HttpResponseBase:
        if person := self.person_at(site):
            erase_on_request(person, self.enrolments(person))
        return Response({})


class EraseCourse(BaseModel):
    type: Literal["privacy.erase_course"]
    course: MoodleId

    def answer(self, site: Site) -> HttpResponseBase:
        for enrolment in _everyone_in(site, self.course).select_related("person", "course"):
            erase_on_request(enrolment.person, [enrolment])
        return Response({})


class Users(BaseModel):
    type: Literal["privacy.users"]
    course: MoodleId

    def answer(self, site: Site) -> HttpResponseBase:
        known = _everyone_in(site, self.course).filter(person__moodle_id__isnull=False)
        return Response({"users": sorted(known.values_list("person__moodle_id", flat=True))})


PrivacyRequest = Export | EraseUser | EraseCourse | Users
_requests: TypeAdapter[PrivacyRequest] = TypeAdapter(Annotated[PrivacyRequest, Field(discriminator="type")])


class MoodlePrivacyView(PluginView):
    @extend_schema(exclude=True)
    def post(self, request: Request) -> HttpResponseBase:
        """It answers once the work is done, so that the plugin tries again if it was cut short."""
        site, asked = self.signed(_requests)
        if not self.is_first_delivery(site):
            raise Problem(409, "replayed", "This request has been made before.")
        return asked.answer(site)


def _everyone_in(site: Site, course: int) -> QuerySet[Enrolment]:
    return Enrolment.objects.filter(course__site=site, course__moodle_id=course)
