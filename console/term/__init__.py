"""What a term has achieved: unit checks, the survey, and the course's end."""

from django.urls import path
from django.utils.translation import gettext_lazy as _

from console.frame.sections import Section, Tab
from console.term import checks, handover, report, survey

SECTION = Section(
    _("Term"),
    "school",
    tabs=[
        Tab(_("Unit checks"), "checks"),
        Tab(_("Survey"), "survey"),
        Tab(_("End and report"), "term-report"),
        Tab(_("New term"), "term-handover"),
    ],
    pages=[
        path("term/report/", report.ReportPage.as_view(), name="term-report"),
        path("term/report.csv", report.ReportExport.as_view(), name="term-report-export"),
        path("term/new/", handover.HandoverPage.as_view(), name="term-handover"),
        path("checks/", checks.ChecksPage.as_view(), name="checks"),
        path("checks/<int:unit_check_id>/", checks.CheckPage.as_view(), name="check"),
        path("checks/export/", checks.ChecksExport.as_view(), name="checks-export"),
        path("survey/", survey.SurveyPage.as_view(), name="survey"),
        path("survey/export/", survey.SurveyExport.as_view(), name="survey-export"),
    ],
)
