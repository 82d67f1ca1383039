from django.urls import path
from django.utils.translation import gettext_lazy as _

from console.frame.sections import Section, Tab
from console.overview.page import OverviewExport, OverviewPage

SECTION = Section(
    _("Overview"),
    "dashboard",
    [Tab(_("Overview"), "overview")],
    pages=[
        path("", OverviewPage.as_view(), name="overview"),
        path("overview/<slug:table>.csv", OverviewExport.as_view(), name="overview-export"),
    ],
)
