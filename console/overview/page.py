from functools import cached_property
from typing import Any

from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from console.frame.exports import csv_response
from console.frame.pages import CoursePage
from console.frame.reads import log_excerpts
from console.inbox.unanswered import by_wording
from console.overview.attention import matters_in
from console.overview.figures import cost_of, reactions_in, rewards_from, use_by
from console.overview.period import CHOICES, Period, period_named
from console.overview.topics import FEWEST_MESSAGES, FEWEST_STUDENTS, Asked, asked_in, unanswered_questions
from courses.spending import budget_of
from orchestrator.models import Turn
from rl.models import Reward

QUESTIONS_SHOWN, QUESTIONS_COMPARED, QUESTIONS_EXPORTED = 8, 200, 1000

Table = list[list[object]]  # its first row is the header


class PeriodPage(CoursePage):
    @cached_property
    def period(self) -> Period:
        return period_named(self.request.GET.get("period", ""), self.students)

    def turns(self) -> QuerySet[Turn]:
        return Turn.objects.filter(enrolment__in=self.students, created_at__gte=self.period.start)

    def rewards(self) -> QuerySet[Reward]:
        return rewards_from(self.course, self.students, self.period)

    def asked(self) -> Asked:
        return asked_in(self.course, self.turns(), self.rewards())

    def questions(self, most: int) -> list[Turn]:
        if questions := unanswered_questions(self.turns(), most):
            log_excerpts(self.request, self.course)
        return questions


class OverviewPage(PeriodPage):
    title = _("Overview")
    template_name = "console/overview/page.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        budget = budget_of(self.course)
        matters = matters_in(self.request, self.course, self.students, budget)
        context = super().get_context_data(**kwargs, matters=matters)
        if not Turn.objects.filter(enrolment__in=self.students).exists():
            return context | {"documents": self.course.documents.count(), "enrolled": self.students.count()}
        return context | {
            "periods": CHOICES,
            "period": self.period,
            "use": use_by(self.students, self.period),
            "reactions": reactions_in(self.rewards()),
            "cost": cost_of(self.course, self.students, self.period),
            "budget": budget,
            "asked": self.asked(),
            "questions": by_wording(self.questions(QUESTIONS_COMPARED))[:QUESTIONS_SHOWN],
            "fewest": {"students": FEWEST_STUDENTS, "messages": FEWEST_MESSAGES},
        }


class OverviewExport(PeriodPage):
    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        tables = {"summary": self.summary, "use": self.use, "concepts": self.concepts, "questions": self.unanswered}
        if (name := kwargs["table"]) not in tables:
            raise Http404
        header, *rows = tables[name]()
        return csv_response(f"{self.course.code}-{name}-{timezone.localdate()}", header, rows)

    def summary(self) -> Table:
        use, cost = use_by(self.students, self.period), cost_of(self.course, self.students, self.period)
        reactions, asked = reactions_in(self.rewards()), self.asked()
        complaints: list[list[object]] = [[reason, count] for reason, count in asked.complaints]
        return [
            [_("From"), self.period.first_day],
            [_("Students who wrote"), use.students],
            [_("Messages"), use.messages],
            [_("Good reactions"), reactions.good],
            [_("Bad reactions"), reactions.bad],
            *complaints,
            [_("Questions that the material could not answer"), asked.unanswered],
            [_("Model tokens"), cost.tokens],
            [_("Cost (%(currency)s)") % {"currency": self.course.site.currency}, float(cost.money)],
        ]

    def use(self) -> Table:
        bars = use_by(self.students, self.period).bars
        return [[_("From"), _("Messages"), _("Students")], *([bar.day, bar.messages, bar.students] for bar in bars)]

    def concepts(self) -> Table:
        return [
            [_("Concept"), _("Messages"), _("Students"), _("Bad reactions")],
            *([topic.name, topic.messages, topic.students, topic.setbacks] for topic in self.asked().topics),
        ]

    def unanswered(self) -> Table:
        questions = self.questions(QUESTIONS_EXPORTED)
        return [[_("Date"), _("Question")], *([timezone.localdate(t.created_at), t.message] for t in questions)]
