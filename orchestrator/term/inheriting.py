"""A new run of a course takes over what its teachers and its policy have built, and nothing of its students."""

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from courses.instructions import current_instructions, revise
from courses.models import Course, Enrolment
from orchestrator.models import Inheritance, Job, Turn
from orchestrator.tasks import request_job
from orchestrator.term import copies
from orchestrator.term.choices import hand_down_choices
from orchestrator.term.ending import has_ended
from rl.controls import inherit_policy
from rl.sharing import withdraw

# Who a course is, and when it runs. Every other field is a setting, so a new one is inherited unless it is named here.
_OWN = {"site", "code", "title", "enabled", "starts_at", "ends_at"}
SETTINGS = [
    field.name for field in Course._meta.fields if field.editable and not field.primary_key and field.name not in _OWN
]


def obstacle_for(heir: Course) -> str | None:
    """Why it can inherit from no course."""
    if heir.simulated:
        return _("A simulated course cannot inherit.")
    if inheritance := Inheritance.objects.filter(course=heir).first():
        return _("This course has already inherited from %(code)s.") % {"code": inheritance.source_code}
    if Turn.objects.filter(enrolment__course=heir, enrolment__role=Enrolment.Role.STUDENT).exists():
        return _("Students already use the tutor in this course, so it keeps what it has.")
    return None


@transaction.atomic
def inherit(source: Course, heir: Course, author: str) -> None:
    """All of it or nothing. Raises `ValidationError`."""
    heir = Course.objects.select_for_update(no_key=True).get(pk=heir.pk)
    if source == heir or source.site_id != heir.site_id:
        raise ValidationError(_("Choose another course of the same site."))
    if obstacle := obstacle_for(heir):
        raise ValidationError(obstacle)
    Inheritance.objects.create(course=heir, source_code=source.code)

    Course.objects.filter(pk=heir.pk).update(**Course.objects.values(*SETTINGS).get(pk=source.pk))
    if source.instructions_version:
        revise(heir, current_instructions(source).texts, author, seen=heir.instructions_version)
    heir.tool_servers.add(*source.tool_servers.all())
    copies.copy_own_material(source, heir)
    hand_down_choices(source, heir)
    copies.copy_findings(source, heir)
    copies.copy_checks(source, heir, copies.copy_questions(source, heir, copies.copy_graph(source, heir)))
    if not source.simulated:
        inherit_policy(source, heir, author)
        if has_ended(source):
            withdraw(source)  # the heir now lends the same evidence to the site's pool
    request_job(Job.Kind.STUDY, heir)
