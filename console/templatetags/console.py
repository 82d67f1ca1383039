from django import template
from django.http import HttpRequest

from console.admin.base import courses_of
from courses.models import InboxItem
from learners.risk.alerts import alerts_in

register = template.Library()


@register.simple_tag
def open_wellbeing_flags(request: HttpRequest) -> int:
    return InboxItem.objects.filter(
        course__in=courses_of(request), kind=InboxItem.Kind.WELLBEING, resolved=False
    ).count()


@register.simple_tag
def students_at_risk(request: HttpRequest) -> int:
    return alerts_in(courses_of(request)).awake().values("enrolment__person").distinct().count()
