"""The inbox's page for a conversation that a student handed over."""

from typing import Any
from uuid import UUID

from django import forms
from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.utils.text import format_lazy
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from chat.api import attachments
from console.frame.access import may_edit
from console.frame.reads import log_read
from console.inbox.correction_form import CorrectionForm, suggested_question
from console.inbox.unanswered import mark_answered
from courses.models import InboxItem, Person, StaffRead
from orchestrator.corrections.details import Names, names_of
from orchestrator.corrections.publishing import publish
from orchestrator.handoffs import actions, sharing
from orchestrator.models import Handoff, Turn

INBOX = "admin:courses_inboxitem_changelist"
_WORDS_OF_OWN_QUESTION = 7  # a shorter one, such as "Could you explain this?", points back at the message


class ReplyForm(forms.Form):
    text = forms.CharField(
        label=gettext_lazy("Your reply"),
        max_length=actions.MAX_REPLY_CHARACTERS,
        widget=forms.Textarea({"rows": 8}),
        help_text=gettext_lazy(
            "Markdown and mathematics work. The student sees your username. A reply cannot be changed once sent."
        ),
        error_messages={"required": gettext_lazy("Write a reply first.")},
    )


class ReplyAndCorrectForm(ReplyForm):
    """For those who may change the course's material."""

    as_correction = forms.BooleanField(
        label=gettext_lazy("Also give this answer to classmates who ask the same"), required=False
    )
    question = forms.CharField(
        label=CorrectionForm.base_fields["question"].label,
        help_text=format_lazy(
            "{} {}",
            gettext_lazy("Your reply becomes the tutor’s answer to exactly this question."),
            CorrectionForm.base_fields["question"].help_text,
        ),
        required=False,
        widget=forms.Textarea({"rows": 2}),
    )

    def __init__(self, *args: Any, names: Names, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.names = names

    def clean(self) -> None:
        if self.errors or not self.cleaned_data["as_correction"]:
            return
        given = {"question": self.cleaned_data["question"], "answer": self.cleaned_data["text"]}
        correction = CorrectionForm(given, names=self.names)
        for field, errors in correction.errors.as_data().items():
            self.add_error("text" if field == "answer" else field, forms.ValidationError(errors))
        if correction.is_valid():
            self.cleaned_data["question"] = correction.cleaned_data["question"]


def handoff_page(request: HttpRequest, item: InboxItem) -> HttpResponse:
    """The caller has checked that this teacher may see the item."""
    handoff = get_object_or_404(Handoff, item=item, conversation__deleted_at=None)
    teacher = get_object_or_404(Person, console_user=request.user.pk)
    student, earlier = handoff.conversation.enrolment.person, sharing.shared_thread(handoff)[:-1]
    data = request.POST if request.POST.get("action") == "reply" else None
    form = ReplyForm(data)
    if may_edit(request, item.course):
        names = Names(item.course, certain=names_of(student))
        question = suggested_question(_what_was_asked(handoff, earlier), names)
        form = ReplyAndCorrectForm(data, names=names, initial={"question": question})
    if form.is_valid():
        try:
            actions.reply(handoff, teacher, form.cleaned_data["text"])
        except actions.Withdrawn:
            return reply_came_too_late(request)
        messages.success(request, _("Your reply is in %(name)s’s conversation.") % {"name": student.display_name})
        if form.cleaned_data.get("as_correction"):
            publish(item.course, form.cleaned_data["question"], form.cleaned_data["text"])
            asked = Turn.objects.filter(conversation=handoff.conversation_id, number=handoff.last_turn).first()
            mark_answered(item.course, form.cleaned_data["question"], asked)
            messages.success(request, _("It is also a correction now, which the tutor cites as your answer."))
        return redirect(request.path)
    log_read(request, StaffRead.What.HANDOFF, handoff.conversation)
    context: dict[str, Any] = {
        "title": _("Question from %(name)s") % {"name": student.display_name},
        "name": student.display_name,
        "item": item,
        "handoff": handoff,
        "earlier": earlier,
        "later": sharing.standing(handoff.conversation).filter(pk__gt=handoff.pk).last(),
        "form": form,
    }
    return TemplateResponse(request, "console/handoff/page.html", admin.site.each_context(request) | context)


def shared_file(request: HttpRequest, item: InboxItem, file_id: UUID) -> HttpResponseBase:
    handoff = get_object_or_404(Handoff, item=item, conversation__deleted_at=None)
    file = get_object_or_404(sharing.shared_files(handoff), pk=file_id)
    log_read(request, StaffRead.What.FILE, handoff.conversation)
    return attachments.download_response(file)


def reply_came_too_late(request: HttpRequest) -> HttpResponse:
    messages.warning(request, _("Your reply was not sent: the student has withdrawn or deleted the question."))
    return redirect(INBOX)


def _what_was_asked(handoff: Handoff, earlier: list[sharing.SharedTurn | Handoff]) -> str:
    """What the teacher replies to: the note's question, else the message before it. Never a cry for help."""
    question = handoff.note[: handoff.note.rfind("?") + 1]
    if len(question.split()) >= _WORDS_OF_OWN_QUESTION and not handoff.wellbeing:
        return question
    if earlier and isinstance(last := earlier[-1], sharing.SharedTurn) and not last.turn.wellbeing:
        return last.turn.message
    return "" if handoff.wellbeing else handoff.note
