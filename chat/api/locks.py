"""Telling a student why the tutor is closed, and until when."""

from babel.dates import format_datetime
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from courses.exam_lock import Lock
from courses.models import Enrolment


def describe_lock(lock: Lock, enrolment: Enrolment) -> dict[str, str]:
    until = format_datetime(lock.until, "EEEE d MMMM, HH:mm (zzzz)", enrolment.time_zone, get_language() or "en")
    if lock.is_attempt:
        detail = _("The tutor is closed during your attempt at “%(name)s”: until you submit it, or %(until)s.")
    else:
        detail = _("Your teacher has closed the tutor until %(until)s: %(name)s")
    return {"detail": detail % {"name": lock.name, "until": until}, "until": lock.until.isoformat()}
