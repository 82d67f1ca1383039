"""What the pages share: a signed link that names the student, whose access is checked on every request."""

import json
from datetime import timedelta
from typing import Any

from django.core import signing
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.urls import reverse
from django.utils import translation
from django.utils.decorators import method_decorator
from django.utils.translation import gettext as _
from django.views import View
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt

from chat.api.base import require_active
from chat.api.locks import describe_lock
from chat.api.problems import Problem
from chat.branding import branding_of
from chat.page import OWN_FILES_ONLY
from courses.exam_lock import lock_of
from courses.models import Enrolment

LINK_LIFE = timedelta(days=1)
_POLICY = "; ".join(OWN_FILES_ONLY).replace("form-action 'none'", "form-action 'self'")
_signer = signing.TimestampSigner(salt="term")


def link_to(view: str, enrolment: Enrolment, *subject: int | str) -> str:
    """A new tab has no bearer token. The link opens this one page, in the language of the chat."""
    return reverse(view, args=[_signer.sign_object([view, enrolment.pk, translation.get_language(), *subject])])


@method_decorator([csrf_exempt, never_cache], name="dispatch")  # the link is the credential, and no cookie is read
class StudentPage(View):
    """Sets `enrolment`, and hands the link's subject to `get` and `post`."""

    enrolment: Enrolment | None = None
    name = ""  # of its address

    def dispatch(self, request: HttpRequest, *args: Any, signed: str, **kwargs: Any) -> HttpResponseBase:
        try:
            view, student, language, *subject = _signer.unsign_object(signed, max_age=LINK_LIFE)
        except signing.BadSignature:
            return self._expired()
        self.enrolment = Enrolment.objects.select_related("course__site", "person").filter(pk=student).first()
        if view != self.name or self.enrolment is None:
            return self._expired()
        with translation.override(language):
            try:
                require_active(self.enrolment)
            except Problem as problem:
                return self.say(_("Not available now"), str(problem), status=403)
            if lock := lock_of(self.enrolment):
                return self.say(_("Not available now"), describe_lock(lock, self.enrolment)["detail"], status=423)
            return super().dispatch(request, self.enrolment, *subject)

    def show(self, template: str, context: dict[str, object], status: int = 200) -> HttpResponse:
        course = self.enrolment.course if self.enrolment else None
        institution = branding_of(course.site if course else None)
        frame = {"course": course, "institution": institution, "colours": json.dumps(institution["colours"])}
        response = render(self.request, f"chat/term/{template}.html", frame | context, status=status)
        response["Content-Security-Policy"] = _POLICY
        return response

    def say(self, title: str, text: str, status: int = 200) -> HttpResponse:
        return self.show("base", {"title": title, "text": text}, status)

    def _expired(self) -> HttpResponse:
        return self.say(_("This link has expired"), _("Reload the chat, and open it again from there."), status=404)
