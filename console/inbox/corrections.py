"""A course's corrections: the list, and the page that adds, changes or withdraws one."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from console.frame.exports import csv_response
from console.frame.pages import CoursePage
from console.frame.reads import log_read
from console.inbox.correction_form import CorrectionForm, suggested_question
from console.inbox.unanswered import mark_answered
from courses.models import StaffRead
from orchestrator.corrections.details import Names, names_of, written_in
from orchestrator.corrections.publishing import publish, withdraw
from orchestrator.models import Correction, Turn

PAGE = 25


class CorrectionsPage(CoursePage):
    title = gettext_lazy("Corrections")
    template_name = "console/inbox/corrections.html"

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        corrections = self.course.corrections.all()
        if "csv" in request.GET:
            rows = corrections.values_list("question", "answer", "changed_on")
            return csv_response("corrections", [_("Question"), _("The right answer"), _("Last changed")], rows)
        return super().get(request, page=Paginator(corrections, PAGE).get_page(request.GET.get("page")))


class CorrectPage(CoursePage):
    title = gettext_lazy("Correct the tutor")
    template_name = "console/inbox/correct.html"

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if not self.may_edit:
            raise PermissionDenied
        correction, turn = self._correction(), self._turn()
        if turn is None and "turn" in request.GET:
            raise Http404
        names, initial = self._names(turn), {}
        if correction:
            initial = {"question": correction.question, "answer": correction.answer}
        elif turn and not turn.wellbeing:
            initial = {"question": suggested_question(turn.message, names)}
            if turn.enrolment.previewer_id is None:
                log_read(request, StaffRead.What.CONVERSATION, turn.conversation)
        return super().get(request, form=CorrectionForm(initial=initial, names=names), correction=correction)

    def post(self, request: HttpRequest, **kwargs: Any) -> HttpResponse:
        correction, turn = self._correction(), self._turn()
        form = CorrectionForm(request.POST, names=self._names(turn))
        if correction and "withdraw" in request.POST:
            withdraw(correction)
            messages.success(request, _("The correction is withdrawn. The tutor no longer uses it."))
        elif form.is_valid():
            publish(self.course, form.cleaned_data["question"], form.cleaned_data["answer"], correction)
            mark_answered(self.course, form.cleaned_data["question"], turn)
            messages.success(request, _("The correction is saved. The tutor uses it from now on."))
        else:
            return super().get(request, form=form, correction=correction)
        return redirect("console:corrections", self.course.pk)

    def _correction(self) -> Correction | None:
        pk = self.kwargs.get("correction_id")
        return None if pk is None else get_object_or_404(self.course.corrections, pk=pk)

    def _turn(self) -> Turn | None:
        try:
            pk = UUID(self.request.GET.get("turn", ""))
        except ValueError:
            return None
        own_preview = Q(enrolment__course=self.course, enrolment__previewer__console_user=self.request.user.pk)
        turns = Turn.objects.filter(Q(enrolment__in=self.students) | own_preview, conversation__deleted_at=None)
        return turns.filter(pk=pk).first()

    def _names(self, turn: Turn | None) -> Names:
        """Only what the student wrote of their own name is certain: more would give away who they are."""
        return Names(self.course, written_in(turn.message, names_of(turn.enrolment.person)) if turn else ())
