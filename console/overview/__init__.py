from django.urls import path
from django.utils.translation import gettext_lazy as _

from console.frame.sections import Section, Tab
from console.overview.page import OverviewPage

SECTION = Section(
    _("Overview"),
    "dashboard",
    [Tab(_("Overview"), "overview")],
    pages=[path("", OverviewPage.as_view(), name="overview")],
)
