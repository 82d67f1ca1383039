from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from rest_framework import serializers

from courses.models import Enrolment


class InstitutionSerializer(serializers.Serializer[Any]):
    pass


def institution_of(enrolment: Enrolment) -> dict[str, Any]:
    return {}


def logo(request: HttpRequest, site: str) -> HttpResponse:
    raise Http404


def launcher_colours(request: HttpRequest) -> HttpResponse:
    raise Http404
