from django.utils.translation import gettext_lazy as _

from console.frame.sections import Section, Tab
from console.policy import policies, q_table
from rl.models import Policy

__all__ = ["SECTION", "policies", "q_table"]

SECTION = Section(_("Ways of teaching"), "psychology", [Tab(_("Ways of teaching"), Policy)])
