"""What holds on every page: times are the site's, and a refusal is explained inside the console."""

from collections.abc import Callable, Iterable
from functools import wraps
from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.template.response import TemplateResponse
from django.urls import URLPattern, URLResolver
from django.utils import timezone
from django.utils.translation import gettext as _

from console.frame.access import current_course, keep_time_of

View = Callable[..., HttpResponseBase]


def frame_all(patterns: Iterable[URLPattern | URLResolver]) -> None:
    for pattern in patterns:
        if isinstance(pattern, URLResolver):
            frame_all(pattern.url_patterns)
        else:
            pattern.callback = _framed(pattern.callback)


def notice(request: HttpRequest, title: str, text: str, status: int = 200) -> HttpResponse:
    context = admin.site.each_context(request) | {"title": title, "text": text}
    return render(request, "console/notice.html", context, status=status)


def _framed(view: View) -> View:
    @wraps(view)
    def framed(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if not admin.site.has_permission(request):
            return view(request, *args, **kwargs)
        with timezone.override(None):
            if course := current_course(request):
                keep_time_of(course)
            try:
                response = view(request, *args, **kwargs)
                return response.render() if isinstance(response, TemplateResponse) else response
            except Http404:
                text = _("It may have been deleted, or belong to a course or group that is not yours.")
                return notice(request, _("There is no such page"), text, 404)
            except PermissionDenied:
                text = _("Your role in this course does not allow it. Nothing was changed.")
                return notice(request, _("You cannot do this"), text, 403)

    return framed
