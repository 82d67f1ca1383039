from django import template
from django.http import HttpRequest
from django.utils.safestring import SafeString, mark_safe

from chat.rendering import render_reply
from console.admin.base import courses_of
from console.admin.inbox import inbox_of
from domain.citations import load_citations
from learners.risk.alerts import alerts_in

register = template.Library()
register.filter("citations", load_citations)


@register.simple_tag
def open_inbox_items(request: HttpRequest, kind: str) -> int:
    return inbox_of(request).filter(kind=kind, resolved=False).count()


@register.simple_tag
def students_at_risk(request: HttpRequest) -> int:
    return alerts_in(courses_of(request)).awake().values("enrolment__person").distinct().count()


@register.filter
def prose(markdown: str) -> SafeString:
    return mark_safe(render_reply(markdown))
