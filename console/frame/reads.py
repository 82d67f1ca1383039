"""Staff read students' words under a pseudonym, and each read is logged."""

from base64 import b32encode
from uuid import UUID

from django.http import HttpRequest
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from courses.models import Course, StaffRead
from orchestrator.models import Conversation


def pseudonym(conversation_id: UUID) -> str:
    """One for each conversation, so that a name on one gives away no other.

    Show it only through `console.students.parts`, which keeps a hand-off apart from what follows it.
    Elsewhere, link to the conversation by a turn's id.
    """
    digest = salted_hmac("pseudonym", conversation_id.bytes, algorithm="sha256").digest()
    return _("Student %(code)s") % {"code": b32encode(digest).decode()[:5]}


def name_of_reader(request: HttpRequest) -> str:
    """A teacher's account name has an id added to it."""
    return getattr(request.user, "first_name", "") or request.user.get_username()


def log_read(request: HttpRequest, what: StaffRead.What, conversation: Conversation) -> None:
    student = conversation.enrolment
    StaffRead.objects.create(
        course_id=student.course_id,
        reader=name_of_reader(request),
        student=student,
        conversation_id=conversation.pk,
        what=what,
    )


def log_excerpts(request: HttpRequest, course: Course) -> None:
    """For a page that quotes many students."""
    StaffRead.objects.create(course=course, reader=name_of_reader(request), what=StaffRead.What.EXCERPTS)
