"""Probes for whatever supervises the web process."""

from django.db import DatabaseError
from django.http import HttpRequest, JsonResponse

from courses.models import Site


def alive(request: HttpRequest) -> JsonResponse:
    return JsonResponse({"status": "ok"})


def ready(request: HttpRequest) -> JsonResponse:
    try:
        Site.objects.exists()
    except DatabaseError:
        return JsonResponse({"status": "the database is unreachable"}, status=503)
    return JsonResponse({"status": "ok"})
