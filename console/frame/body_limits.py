"""How much may be posted to each page. The server stops reading at the limit, and this words the refusal."""

import re

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from console.frame.framing import notice
from courses import logos
from knowledge.readers import limits
from learners.items.banks import entries

_MEGABYTES = {
    r"/admin/course/\d+/material/upload/": limits.MAX_MEGABYTES,
    r"/admin/learners/item/add/": entries.MAX_MEGABYTES,
    r"/admin/courses/site/.+": logos.MAX_MEGABYTES,
    r"/admin/.*": 1,
}
_AROUND_FILES = 500_000  # bytes, for the form's other fields


def most_bytes_for(path: str) -> int | None:
    """None outside the console."""
    megabytes = _megabytes_for(path)
    return megabytes and megabytes * 1_000_000 + _AROUND_FILES


def _megabytes_for(path: str) -> int | None:
    return next((most for pattern, most in _MEGABYTES.items() if re.fullmatch(pattern, path)), None)


class RefuseLongBodies(MiddlewareMixin):
    """Goes before the CSRF check, which would miss its token in a body that was cut off."""

    def process_view(self, request: HttpRequest, *_view: object) -> HttpResponse | None:
        most, length = most_bytes_for(request.path_info), request.headers.get("Content-Length", "")
        if most is None or not length.isdecimal() or int(length) <= most:
            return None
        text = _("This page takes up to %(most)d MB at a time. Nothing was saved: go back and send less.")
        text %= {"most": _megabytes_for(request.path_info)}
        if admin.site.has_permission(request):
            return notice(request, _("That is too large"), text, 413)
        return HttpResponse(text, status=413, content_type="text/plain; charset=utf-8")
