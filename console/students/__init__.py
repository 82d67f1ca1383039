from django.urls import path
from django.utils.translation import gettext_lazy as _

from console.frame.sections import Section, Tab
from console.students import paths, read_log, risk, weeks
from console.students.conversations import ConversationsPage
from console.students.mastery import MasteryPage
from console.students.student import StudentPage
from console.students.transcript import TranscriptPage
from courses.models import StaffRead
from learners.models import LearningPath, RiskAlert, RiskEstimate

__all__ = ["SECTION", "paths", "read_log", "risk", "weeks"]

SECTION = Section(
    _("Students"),
    "group",
    tabs=[
        Tab(_("Mastery"), "students"),
        Tab(_("At risk"), RiskAlert),
        Tab(_("Risk by week"), RiskEstimate),
        Tab(_("Learning paths"), LearningPath),
        Tab(_("Conversations"), "conversations"),
        Tab(_("Read log"), StaffRead),
    ],
    pages=[
        path("students/", MasteryPage.as_view(), name="students"),
        path("students/<int:student_id>/", StudentPage.as_view(), name="student"),
        path("students/risk.csv", weeks.RiskExport.as_view(), name="risk_export"),
        path("conversations/", ConversationsPage.as_view(), name="conversations"),
        path("conversations/<uuid:address>/", TranscriptPage.as_view(), name="conversation"),
    ],
)
