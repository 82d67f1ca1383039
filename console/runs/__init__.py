from django.utils.translation import gettext_lazy as _

from console.frame.sections import Section, Tab
from console.runs import runs
from orchestrator.models import Run

__all__ = ["SECTION", "runs"]

SECTION = Section(_("Runs"), "account_tree", [Tab(_("Runs"), Run)])
