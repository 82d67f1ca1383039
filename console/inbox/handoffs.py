"""The inbox's page for a conversation that a student handed over."""

from typing import Any
from uuid import UUID

from django import forms
from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse

from chat.api import attachments
from courses.models import InboxItem, Person
from orchestrator.handoffs import actions, sharing
from orchestrator.models import Handoff

INBOX = "admin:courses_inboxitem_changelist"


class ReplyForm(forms.Form):
    text = forms.CharField(
        label="Your reply",
        max_length=actions.MAX_REPLY_CHARACTERS,
        widget=forms.Textarea({"rows": 8}),
        help_text="Markdown and mathematics work. The student sees your username. A reply cannot be changed once sent.",
        error_messages={"required": "Write a reply first."},
    )


def handoff_page(request: HttpRequest, item: InboxItem) -> HttpResponse:
    """The caller has checked that this teacher may see the item."""
    handoff = get_object_or_404(Handoff, item=item)
    teacher = get_object_or_404(Person, console_user=request.user.pk)
    action = request.POST.get("action")
    if action in ("close", "reopen"):
        InboxItem.objects.filter(pk=item.pk).update(resolved=action == "close")
        return redirect(INBOX)
    form = ReplyForm(request.POST if action == "reply" else None)
    if form.is_valid():
        try:
            actions.reply(handoff, teacher, form.cleaned_data["text"])
        except actions.Withdrawn:
            return reply_came_too_late(request)
        messages.success(request, f"Your reply is in {item.student}'s conversation.")
        return redirect(request.path)
    context: dict[str, Any] = {
        "title": f"Question from {item.student}",
        "item": item,
        "handoff": handoff,
        "earlier": sharing.shared_thread(handoff)[:-1],
        "later": sharing.standing(handoff.conversation).filter(pk__gt=handoff.pk).last(),
        "zone": handoff.conversation.enrolment.course.site.time_zone,
        "form": form,
    }
    return TemplateResponse(request, "console/handoff/page.html", admin.site.each_context(request) | context)


def shared_file(item: InboxItem, file_id: UUID) -> HttpResponseBase:
    files = sharing.shared_files(get_object_or_404(Handoff, item=item))
    return attachments.download_response(get_object_or_404(files, pk=file_id))


def reply_came_too_late(request: HttpRequest) -> HttpResponse:
    messages.warning(request, "Your reply was not sent: the student has withdrawn or deleted the question.")
    return redirect(INBOX)
