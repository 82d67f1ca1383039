"""What a term has achieved: unit checks, the survey, and the course's end."""

from django.urls import path
from django.utils.translation import gettext_lazy as _

from console.frame.sections import Section, Tab
from console.term import checks

SECTION = Section(
    _("Term"),
    "school",
    tabs=[
        Tab(_("Unit checks"), "checks"),
    ],
    pages=[
        path("checks/", checks.ChecksPage.as_view(), name="checks"),
    ],
)
