from django.urls import path
from django.utils.translation import gettext_lazy as _

from console.frame.sections import Section, Tab
from console.policy import q_table
from console.policy.snapshots import SnapshotsPage
from console.policy.store import ChangesExport, StorePage, TableExport
from console.policy.tuning import TuningPage
from console.policy.turns import TurnsPage
from rl.models import QValue

__all__ = ["SECTION", "q_table"]

SECTION = Section(
    _("Ways of teaching"),
    "psychology",
    [
        Tab(_("What works"), "policy"),
        Tab(SnapshotsPage.title, "policy-snapshots"),
        Tab(TuningPage.title, "policy-tuning"),
        Tab(_("Q-table"), QValue),
    ],
    pages=[
        path("policy/", StorePage.as_view(), name="policy"),
        path("policy/turns/", TurnsPage.as_view(), name="policy-turns"),
        path("policy/snapshots/", SnapshotsPage.as_view(), name="policy-snapshots"),
        path("policy/tuning/", TuningPage.as_view(), name="policy-tuning"),
        path("policy/table.csv", TableExport.as_view(), name="policy-export"),
        path("policy/changes.csv", ChangesExport.as_view(), name="policy-changes-export"),
    ],
)
