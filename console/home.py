from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from console.frame.access import current_course, is_operator
from console.frame.framing import notice


def home(request: HttpRequest) -> HttpResponse:
    if course := current_course(request):
        return redirect("console:overview", course.pk)
    if is_operator(request):
        text = _("Connect Moodle under Operations, then switch the tutor on in one of its courses.")
    else:
        text = _("You teach no course that has the tutor. Switch it on in Moodle, and open the console from there.")
    return notice(request, _("No course yet"), text)
