"""The pages of what the tutor raises by itself: wellbeing flags, withheld replies and the policy's notices."""

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse

from console.frame.access import may_edit
from console.frame.reads import name_of_reader
from console.students.masking import masked
from courses.models import InboxItem, StaffRead
from learners.risk.alerts import message_url
from orchestrator.models import Turn


def flag_page(request: HttpRequest, item: InboxItem, *, may_close: bool) -> HttpResponse:
    """Staff must be able to reach a student who may be in danger; a withheld reply needs no name."""
    context = {
        "title": item.get_kind_display(),
        "item": item,
        "may_close": may_close,
        "may_edit": may_edit(request, item.course),
    }
    if student := item.course.enrolments.filter(person=item.student_id).first():
        turn = Turn.objects.filter(pk=item.turn_id, conversation__deleted_at=None).first() if item.turn_id else None
        StaffRead.objects.create(
            course=item.course,
            reader=name_of_reader(request),
            student=student,
            conversation_id=turn.conversation_id if turn else None,
            what=StaffRead.What.FLAG,
        )
        if item.kind == InboxItem.Kind.WELLBEING:
            context["message_url"] = message_url(student)
        elif turn:
            context |= {"turn": turn, "message": masked(turn.message, student.person)}
    return TemplateResponse(request, f"console/inbox/{item.kind}.html", admin.site.each_context(request) | context)
