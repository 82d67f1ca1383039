"""An institution's name, colour and logo. They are public, since they show before anyone has signed in."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.cache import patch_cache_control
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe
from rest_framework import serializers

from chat.palette import DEFAULT_COLOUR, palette
from courses.models import Enrolment, Logo, Site
from courses.moodle import site_at

PRODUCT_NAME = "ELA Tutor"
COLOURS_KEPT_SECONDS = 600
LOGO_KEPT_SECONDS = 365 * 24 * 3600


class ShadesSerializer(serializers.Serializer[Any]):
    light = serializers.CharField()
    dark = serializers.CharField()


class InstitutionSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    logo = serializers.CharField(allow_null=True, help_text="The picture's path on this server.")
    colours = serializers.DictField(child=ShadesSerializer(), help_text="By CSS variable. Empty with no colour set.")


def institution_of(enrolment: Enrolment) -> dict[str, Any]:
    return branding_of(enrolment.course.site)


def branding_of(site: Site | None) -> dict[str, Any]:
    if site is None:
        return {"name": PRODUCT_NAME, "logo": None, "colours": {}}
    digest = Logo.objects.filter(site=site).values_list("digest", flat=True).first()
    return {
        "name": site.name or PRODUCT_NAME,
        "logo": digest and reverse("logo", args=[site.slug], query={"v": digest}),
        "colours": palette(site.colour) if site.colour else {},
    }


@require_safe
def logo(request: HttpRequest, site: str) -> HttpResponse:
    kept = get_object_or_404(Logo, site__slug=site)
    response = HttpResponse(kept.webp, "image/webp")
    patch_cache_control(response, public=True, max_age=LOGO_KEPT_SECONDS if request.GET.get("v") == kept.digest else 0)
    return response


@require_safe
@cache_control(public=True, max_age=COLOURS_KEPT_SECONDS)
def launcher_colours(request: HttpRequest) -> HttpResponse:
    """For the widget, which links this from its shadow tree on one of Moodle's light pages."""
    site, _ = site_at(request.GET.get("moodle", "")) or (None, None)
    colours = palette(site.colour if site and site.colour else DEFAULT_COLOUR)
    sheet = f":host{{--accent:{colours['accent']['light']};--on-accent:{colours['on-accent']['light']}}}"
    return HttpResponse(sheet, "text/css")
