"""Opening the survey, and reading what the class answered."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from console.frame.exports import csv_response
from console.frame.pages import CoursePage
from console.frame.reads import log_excerpts
from learners.models import SatisfactionSurvey
from learners.survey.answering import set_open
from learners.survey.results import survey_comments, survey_results
from learners.survey.statements import FEWEST_ANSWERS, SCALE, STATEMENTS


class _Page(CoursePage):
    @property
    def is_confined(self) -> bool:
        """An anonymous answer has no group, so whoever is kept to their own groups sees none."""
        return self.course.separate_groups and not self.may_edit

    def read_comments(self) -> list[str]:
        if comments := survey_comments(self.course):
            log_excerpts(self.request, self.course)
        return comments


class SurveyPage(_Page):
    title = _("Survey")
    template_name = "console/term/survey.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        results = None if self.is_confined else survey_results(self.course)
        return super().get_context_data(
            survey=SatisfactionSurvey.objects.filter(course=self.course).defer("comments").first(),
            results=results,
            comments=self.read_comments() if results else [],
            is_confined=self.is_confined,
            statements=STATEMENTS.values(),
            scale=SCALE.values(),
            fewest=FEWEST_ANSWERS,
            **kwargs,
        )

    def post(self, request: HttpRequest) -> HttpResponse:
        if (wish := request.POST.get("do")) in ("open", "close"):
            set_open(self.course, wish == "open")
        return redirect("console:survey", self.course.pk)


class SurveyExport(_Page):
    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if self.is_confined:
            raise PermissionDenied
        if "comments" in request.GET:
            comments = [[comment] for comment in self.read_comments()]
            return csv_response(f"{self.course.code}-survey-comments", [_("Comments")], comments)
        results = survey_results(self.course)
        rows = [[each.text, *each.counts.values(), each.mean] for each in results.statements] if results else []
        header = [_("Statement"), *SCALE.values(), _("Average, from 1 to 5")]
        return csv_response(f"{self.course.code}-survey", header, rows)
