"""Taking a check, one question a page, so that leaving at any point loses nothing."""

from contextlib import suppress

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from chat.term.pages import StudentPage
from chat.term.question_form import QuestionForm
from courses.models import Enrolment
from domain.exercises import Response
from learners.checks import taking
from learners.checks.taking import Paper
from learners.models import CheckQuestion, Phase
from learners.practice.concealing import shuffled


class CheckPage(StudentPage):
    name = "check"

    def get(self, request: HttpRequest, enrolment: Enrolment, check_id: int, phase: str) -> HttpResponse:
        if (paper := taking.open_paper(enrolment, check_id, phase)) is None:
            return self._closed()
        if paper.sitting.finished:
            return self._result(paper)
        if question := paper.question(request.GET.get("question", "")):
            return self._ask(paper, question, self._form(paper, question))
        return self.show("check_start", self._about(paper) | {"next": paper.unanswered or paper.questions[-1]})

    def post(self, request: HttpRequest, enrolment: Enrolment, check_id: int, phase: str) -> HttpResponse:
        if (paper := taking.open_paper(enrolment, check_id, phase)) is None:
            return self._closed()
        with suppress(taking.AlreadyFinished):  # in another tab, or by a double click
            if "decline" in request.POST:
                taking.decline(paper)
            elif question := paper.question(request.GET.get("question", "")):
                return self._keep(paper, question)
        return redirect(request.path)

    def _keep(self, paper: Paper, question: CheckQuestion) -> HttpResponse:
        form, does_not_know = self._form(paper, question), "pass" in self.request.POST
        if not (does_not_know or form.is_valid()):
            return self._ask(paper, question, form, status=400)
        taking.answer(paper, question, Response() if does_not_know else form.response)
        later = paper.questions[paper.questions.index(question) + 1 :]
        if following := later[0] if later else paper.unanswered:
            return redirect(f"{self.request.path}?question={following.pk}")
        taking.finish(paper)
        return redirect(self.request.path)

    def _form(self, paper: Paper, question: CheckQuestion) -> QuestionForm:
        sitting = paper.sitting
        order = 2 * (sitting.enrolment_id + question.pk) + (sitting.phase == Phase.AFTER)
        data = self.request.POST if self.request.method == "POST" else None
        return QuestionForm(shuffled(question.exercise, order), sitting.responses.get(question.pk, Response()), data)

    def _ask(self, paper: Paper, question: CheckQuestion, form: QuestionForm, status: int = 200) -> HttpResponse:
        place = paper.questions.index(question)
        own = {"form": form, "number": place + 1, "previous": paper.questions[place - 1] if place else None}
        return self.show("check_question", self._about(paper) | own, status)

    def _result(self, paper: Paper) -> HttpResponse:
        scores = taking.own_scores(paper.sitting.enrolment, paper.sitting.unit_check)
        before, after = (None if score is None else f"{score:.0%}" for score in scores)
        return self.show("check_result", self._about(paper) | {"before": before, "after": after})

    def _about(self, paper: Paper) -> dict[str, object]:
        return {"title": paper.sitting.unit_check.title, "sitting": paper.sitting, "count": len(paper.questions)}

    def _closed(self) -> HttpResponse:
        return self.say(_("This check is closed"), _("You can close this tab and go back to the chat."), status=404)
